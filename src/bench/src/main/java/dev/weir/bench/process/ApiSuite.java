package dev.weir.bench.process;

import static dev.weir.bench.measure.Metric.RATE;
import static dev.weir.bench.measure.Metric.TIME;

import dev.weir.Limit;
import dev.weir.RateLimiter;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.peer.CaffeineStore;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.subject.Paid;
import dev.weir.bench.subject.Weir;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The Java API on the in-process store. */
public final class ApiSuite extends JmhSuite {
    private static final Schedule SCHEDULE = new Schedule(2_400, 9, 100);
    private static final int CLIENTS = 100_000;

    private final Limits limits;

    public ApiSuite(Options options) {
        super("api", options);
        limits = Limits.of(options.mode());
    }

    @Override
    protected List<Heat<Work>> heats() {
        Crowd few = Crowd.uniform(1_000);
        Crowd many = Crowd.uniform(options.mode().size(1_000_000));
        Supplier<Gate> waiting = () -> limits.proven(Gates.resilience4j(limits.perClient(), Limits.LONGEST_WAIT));
        Limit forFew = Limits.perDay(1_000_000);
        Limit forMany = Limits.perDay(1_000);
        return List.of(
                alone(keys("keys-1k-t1", "1,000 keys", 1, few, forFew).target(2.5)),
                alone(keys("keys-1k-t2", "1,000 keys", 2, few, forFew).target(2.5)),
                alone(keys("keys-1m-t1", "1 million keys", 1, many, forMany).target(4)),
                alone(keys("keys-1m-t2", "1 million keys", 2, many, forMany).target(4)),
                alone(hotKey(1)),
                alone(hotKey(2)),
                alone(keys("skewed", "skewed key popularity", 2, Crowd.skewed(CLIENTS), Limits.ROOMY)),
                alone(form()),
                alone(concurrent(few)),
                alone(paid(Paid.CALENDAR)),
                alone(paid(Paid.SETTLE)),
                alone(paid(Paid.ACQUIRE).against(side("Resilience4j", 1, Crowd.uniform(CLIENTS), waiting))),
                tableSizes());
    }

    private static Heat<Work> alone(Row<Work> row) {
        return new Heat<>(SCHEDULE, List.of(row));
    }

    private Row<Work> keys(String id, String work, int threads, Crowd crowd, Limit limit) {
        return againstBucket4j(id, work, threads, crowd, () -> Weir.key(limit), store -> Gates.bucket4j(store, limit));
    }

    private Row<Work> hotKey(int threads) {
        Crowd one = Crowd.uniform(1);
        return keys("hot-key-t" + threads, "one hot key", threads, one, Limits.ROOMY)
                .against(side("Resilience4j", threads, one, () -> Gates.resilience4j(Limits.ROOMY, Duration.ZERO)))
                .against(side("Guava", threads, one, () -> Gates.guava(Limits.ROOMY)))
                .target(1);
    }

    private Row<Work> form() {
        return againstBucket4j(
                "form",
                "form POST",
                1,
                Crowd.uniform(CLIENTS),
                () -> limits.proven(Weir.form(Weir.limiter(limits).build())),
                store -> limits.proven(Gates.bucket4jForm(store, limits)));
    }

    private Row<Work> concurrent(Crowd crowd) {
        Side<Work> weir = side("Weir", 1, crowd, () -> {
            Gate gate =
                    Weir.concurrent(RateLimiter.builder().rule(Weir.CONCURRENT).build());
            gate.exhaust(Crowd.FLOODER, Limits.PLACES);
            return gate;
        });
        return row("paid-concurrent", "In the process, a place taken and freed, 1 thread", RATE, weir)
                .against(side("Resilience4j's bulkhead", 1, crowd, Gates::resilience4jBulkhead));
    }

    private Row<Work> paid(Paid feature) {
        return againstBucket4j(
                feature.id(),
                feature.work(),
                1,
                Crowd.uniform(CLIENTS),
                () -> feature.proven(
                        feature.weir(
                                Paid.withRules(RateLimiter.builder(), limits).build()),
                        limits),
                store -> feature.proven(feature.bucket4j(store, limits), limits));
    }

    private Row<Work> againstBucket4j(
            String id, String work, int threads, Crowd crowd, Supplier<Gate> weir, Function<CaffeineStore, Gate> peer) {
        String title = "In the process, " + work + (threads == 1 ? ", 1 thread" : ", " + threads + " threads");
        return row(id, title, RATE, side("Weir", threads, crowd, weir))
                .against(side("Bucket4j synchronized", threads, crowd, () -> peer.apply(CaffeineStore.LOCKING)))
                .against(side("Bucket4j lock-free", threads, crowd, () -> peer.apply(CaffeineStore.LOCK_FREE)));
    }

    private Heat<Work> tableSizes() {
        Side<Work> smallest = table("100,000 buckets", 100_000);
        return new Heat<>(
                SCHEDULE,
                List.of(
                        row("buckets-100k", "Time a decision, 100,000 buckets", TIME, smallest),
                        row("buckets-1m", "Time a decision, 1 million buckets", TIME, table("Weir", 1_000_000))
                                .against(smallest),
                        row("buckets-10m", "Time a decision, 10 million buckets", TIME, table("Weir", 10_000_000))
                                .against(smallest)));
    }

    private Side<Work> table(String label, int buckets) {
        return side(label, 1, Crowd.uniform(options.mode().size(buckets)), () -> Weir.key(Limits.perDay(1_000)));
    }

    /** Every client has a bucket before the first turn. */
    private static Side<Work> side(String label, int threads, Crowd crowd, Supplier<Gate> empty) {
        return Side.admitting(label, new Work(threads, crowd, () -> {
            Gate gate = empty.get();
            gate.fill(0, crowd.size());
            return gate;
        }));
    }
}
