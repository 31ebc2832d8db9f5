package dev.weir.bench.cluster;

import static dev.weir.bench.measure.Metric.CEILING;
import static dev.weir.bench.measure.Metric.RATE;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Suppliers;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.RateLimiter;
import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Members;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.TurnSuite;
import dev.weir.bench.subject.Weir;
import dev.weir.kit.Ports;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where one owner's capacity ends. Each sender stands for a node: a limiter with batches of its own, on one of three
 * shared members. The senders take most of this machine, so beside the rate that it reaches, a row tells the rate at
 * which the busiest partition thread would be full if batches stayed as large as they were.
 */
public final class CapacitySuite extends TurnSuite {
    private static final int MOST_SENDERS = 100;
    private static final int MORE_SHARDS = 4;

    private final Crowd crowd = Crowd.uniform(options.mode().size(50_000));
    private final Limits limits = Limits.of(options.mode());
    private final Callers callers = new Callers();
    private final Supplier<List<HazelcastInstance>> members = Suppliers.memoize(CapacitySuite::startMembers);
    private final Supplier<List<RateLimiter>> onOneShard = Suppliers.memoize(() -> senders(1));
    private final Supplier<List<RateLimiter>> onMoreShards = Suppliers.memoize(() -> senders(MORE_SHARDS));

    public CapacitySuite(Options options) {
        super("capacity", options);
    }

    @Override
    protected List<Heat<Turn>> heats() {
        Work key = work("key", "One key", limiter -> Weir.key(limiter, Weir.RULE));
        Work form = work("form", "Form POST", Weir::form);
        List<Row<Turn>> rows = Stream.of(
                        rows(key, 10, 100),
                        rows(key, 10, 1_000),
                        rows(key, MOST_SENDERS, 100),
                        rows(key, MOST_SENDERS, 1_000),
                        rows(form, 10, 1_000),
                        rows(form, MOST_SENDERS, 1_000))
                .flatMap(List::stream)
                .toList();
        return List.of(new Heat<>(new Schedule(18_000, 3, 500), rows));
    }

    private record Work(String id, String title, Nodes oneShard, Nodes moreShards) {}

    private Work work(String id, String title, Function<RateLimiter, Gate> gate) {
        return new Work(id, title, nodes(onOneShard, gate), nodes(onMoreShards, gate));
    }

    private Nodes nodes(Supplier<List<RateLimiter>> senders, Function<RateLimiter, Gate> gate) {
        return new Nodes(() -> senders.get().stream().map(gate).toList())
                .proven(limits)
                .warm(crowd.size());
    }

    private List<Row<Turn>> rows(Work work, int senders, int callerCount) {
        String id = "%s-%d-senders-%d".formatted(work.id(), senders, callerCount);
        String title = "%s, %d senders, %d callers, 1 shard".formatted(work.title(), senders, callerCount);
        Side<Turn> one = side("1 shard", work.oneShard(), senders, callerCount);
        Side<Turn> more = side(MORE_SHARDS + " shards", work.moreShards(), senders, callerCount);
        return List.of(
                row(id + "-rate", title, RATE, one).against(more),
                row(id + "-ceiling", title + ": the rate that would fill an owner's thread", CEILING, one)
                        .against(more));
    }

    private Side<Turn> side(String label, Nodes nodes, int senders, int callerCount) {
        return Side.admitting(label, millis -> {
            LongAdder calls = new LongAdder();
            List<Gate> counted = nodes.gates().stream()
                    .limit(senders)
                    .<Gate>map(gate -> client -> {
                        calls.increment();
                        return gate.admits(client);
                    })
                    .toList();
            Map<Thread, Long> before = partitionThreadNanos();
            Sample sample = callers.time(counted, crowd, callerCount, millis);
            long busiestNanos = partitionThreadNanos().entrySet().stream()
                    .mapToLong(after -> after.getValue() - before.getOrDefault(after.getKey(), 0L))
                    .max()
                    .orElseThrow();
            return new Sample(sample.figure(), sample.admitted(), sample.latency(), busiestNanos / calls.doubleValue());
        });
    }

    private static Map<Thread, Long> partitionThreadNanos() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().contains("partition-operation"))
                .collect(toMap(
                        thread -> thread,
                        thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())));
    }

    private List<RateLimiter> senders(int shards) {
        return IntStream.range(0, MOST_SENDERS)
                .mapToObj(sender -> Weir.neverAlone(Weir.limiter(limits))
                        .hazelcast(members.get().get(sender % Cluster.MEMBERS))
                        .set("ratelimit.namespace", "shards-" + shards)
                        .set("ratelimit.cluster.shards", Integer.toString(shards))
                        .set("ratelimit.jmx", "false")
                        .build())
                .toList();
    }

    private static List<HazelcastInstance> startMembers() {
        List<Integer> ports = Ports.free(Cluster.MEMBERS);
        return ports.stream()
                .map(port -> Hazelcast.newHazelcastInstance(Members.config(port, ports)))
                .toList();
    }
}
