package dev.weir.bench.footprint;

import static dev.weir.bench.measure.Metric.BYTES;

import dev.weir.Limit;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Suite;
import dev.weir.bench.peer.CaffeineStore;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.subject.Weir;
import java.util.List;
import java.util.function.Supplier;

/** Bytes a bucket in the process, all in one heap of 1 GB. */
public final class MemorySuite extends Suite<Supplier<Sample>> {
    /** One request keeps a bucket live for hours. */
    private static final Limit LIMIT = Limits.perDay(10);

    public MemorySuite(Options options) {
        super("memory", options);
    }

    @Override
    public List<String> jvmOptions() {
        return options.measuredJvm("1g");
    }

    @Override
    protected List<Heat<Supplier<Sample>>> heats() {
        Supplier<Gate> bucket4j = () -> Gates.bucket4j(CaffeineStore.LOCKING, LIMIT);
        return List.of(new Heat<>(
                Schedule.ofRounds(1),
                List.of(
                        buckets("100k", "100,000", 100_000).against(side("Bucket4j", 100_000, bucket4j)),
                        buckets("1m", "1 million", 1_000_000).against(side("Bucket4j", 1_000_000, bucket4j)),
                        buckets("10m", "10 million", 10_000_000).target(48))));
    }

    @Override
    protected List<Sample> measure(Heat<Supplier<Sample>> heat) {
        return heat.schedule().play(heat.works(), Supplier::get);
    }

    private Row<Supplier<Sample>> buckets(String id, String count, int buckets) {
        String work = "Memory a bucket in the process, " + count + " buckets";
        return row("buckets-" + id, work, BYTES, side("Weir", buckets, () -> Weir.key(LIMIT)));
    }

    private Side<Supplier<Sample>> side(String label, int buckets, Supplier<Gate> empty) {
        return Side.admitting(label, () -> {
            Gate gate = empty.get();
            Sample sample = new HeapGrowth(0, options.mode().size(buckets)).add(gate::fill);
            // The first client has one request less than a new one, unless its bucket was dropped.
            gate.exhaust(0, LIMIT.quota() - 1);
            return sample;
        });
    }
}
