package dev.weir.bench.cluster;

import static dev.weir.bench.measure.Metric.BYTES;
import static dev.weir.bench.measure.Metric.RATE;

import com.google.common.base.Suppliers;
import dev.weir.Decision;
import dev.weir.RateLimiter;
import dev.weir.bench.footprint.HeapGrowth;
import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Suite;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.peer.HazelcastStore;
import dev.weir.bench.subject.Weir;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The Java API on three members. A side's work is a turn of so many milliseconds. */
public final class ClusterSuite extends Suite<IntFunction<Sample>> {
    private static final Crowd CROWD = Crowd.uniform(50_000);
    private static final int BUSY = 96;

    private final Limits limits = Limits.of(options.mode());
    private final Supplier<Cluster> cluster = Suppliers.memoize(() -> Cluster.start(limits));
    private final Callers callers = new Callers();
    private final Set<Nodes> filled = new HashSet<>();

    /** One gate for each member, made when first needed. */
    private interface Nodes extends Supplier<List<Gate>> {}

    private final Nodes weirKey = proven(weir(limiter -> Weir.key(limiter, Weir.RULE)));
    private final Nodes peerKey = proven(bucket4j(store -> Gates.bucket4j(store, limits.perClient())));
    private final Nodes weirForm = proven(weir(Weir::form));
    private final Nodes peerForm = proven(bucket4j(store -> Gates.bucket4jForm(store, limits)));

    public ClusterSuite(Options options) {
        super("cluster", options);
    }

    @Override
    public List<String> jvmOptions() {
        return options.measuredJvm("2g");
    }

    @Override
    protected List<Heat<IntFunction<Sample>>> heats() {
        return List.of(
                new Heat<>(Schedule.ofRounds(3), List.of(memory())),
                new Heat<>(new Schedule(60_000, 9, 400), speedRows()));
    }

    @Override
    protected List<Sample> measure(Heat<IntFunction<Sample>> heat) {
        return heat.schedule()
                .play(heat.works(), turn -> turn.apply(heat.schedule().turnMillis()));
    }

    private Row<IntFunction<Sample>> memory() {
        return row("memory", "Memory a tracked client with its backup, 3 members", BYTES, growth("Weir", weirKey))
                .against(growth("Bucket4j", peerKey))
                .target(0.2);
    }

    private Side<IntFunction<Sample>> growth(String label, Nodes nodes) {
        HeapGrowth growth = new HeapGrowth(CROWD.size(), options.mode().size(40_000));
        return Side.admitting(label, millis -> {
            List<Gate> gates = nodes.get();
            // What the first calls set up for each thread and partition is no client's memory.
            callers.fill(gates, 0, 2_000);
            return growth.add((first, count) -> callers.fill(gates, first, count));
        });
    }

    private List<Row<IntFunction<Sample>>> speedRows() {
        Nodes skipSync =
                proven(bucket4j(store -> Gates.bucket4j(store.skipSyncBuckets("s", List.of(limits.perClient())))));
        var weirFlood = flood("Weir", weirKey);
        var plain = admitted("Weir with no option", weirKey, CROWD, BUSY);
        Crowd skewed = Crowd.skewed(CROWD.size());
        return List.of(
                pair("form", "Form POST", weirForm, peerForm, 3).target(2.5),
                pair("form", "Form POST", weirForm, peerForm, BUSY).target(4),
                pair("form", "Form POST", weirForm, peerForm, 384).target(5),
                pair("key", "One key", weirKey, peerKey, 3).target(1),
                pair("key", "One key", weirKey, peerKey, BUSY).target(2),
                pair("key", "One key", weirKey, peerKey, 384).target(3),
                busy("flood-form", "A flood of form POSTs refused", flood("Weir", weirForm))
                        .against(flood("Bucket4j", peerForm))
                        .target(20),
                busy("flood-key", "A flood on one key refused", weirFlood)
                        .against(flood("Bucket4j", peerKey))
                        .target(20),
                busy("flood-skip-sync", "A flood on one key refused", weirFlood)
                        .against(flood("Bucket4j with skip-sync", skipSync)),
                busy(
                                "skewed",
                                "Skewed key popularity",
                                admitted("Weir", weir(limiter -> Weir.key(limiter, Cluster.ROOMY_RULE)), skewed, BUSY))
                        .against(admitted(
                                "Bucket4j", bucket4j(store -> Gates.bucket4j(store, Limits.ROOMY)), skewed, BUSY)),
                busy(
                                "option-ban",
                                "A rule with a ban",
                                admitted("Weir", weir(limiter -> Weir.key(limiter, Cluster.BAN_RULE)), CROWD, BUSY))
                        .against(plain),
                busy(
                                "option-give-back",
                                "Each request given back",
                                admitted("Weir", weir(ClusterSuite::givingBack), CROWD, BUSY))
                        .against(plain));
    }

    private static Gate givingBack(RateLimiter limiter) {
        return client -> {
            Decision decision = limiter.check(Cluster.GIVE_BACK_RULE, Crowd.key(client));
            decision.giveBack();
            return decision.allowed();
        };
    }

    private Row<IntFunction<Sample>> pair(String id, String work, Nodes weir, Nodes peer, int count) {
        return row(
                        id + "-" + count,
                        work + " admitted, 3 members, " + count + " callers",
                        RATE,
                        admitted("Weir", weir, CROWD, count))
                .against(admitted("Bucket4j", peer, CROWD, count));
    }

    private Row<IntFunction<Sample>> busy(String id, String work, Side<IntFunction<Sample>> weir) {
        return row(id, work + ", 3 members, " + BUSY + " callers", RATE, weir);
    }

    /** Every client has its buckets before the first turn, since Bucket4j needs a second round trip to make one. */
    private Side<IntFunction<Sample>> admitted(String label, Nodes nodes, Crowd crowd, int count) {
        return Side.admitting(label, millis -> {
            if (filled.add(nodes)) {
                callers.fill(nodes.get(), 0, options.mode().size(crowd.size()));
            }
            return callers.time(nodes.get(), crowd, count, millis);
        });
    }

    private Side<IntFunction<Sample>> flood(String label, Nodes nodes) {
        return Side.refusing(label, millis -> callers.time(nodes.get(), Crowd.FLOOD, BUSY, millis));
    }

    private Nodes weir(Function<RateLimiter, Gate> gate) {
        return once(() -> cluster.get().weir().stream().map(gate).toList());
    }

    private Nodes bucket4j(Function<HazelcastStore, Gate> gate) {
        return once(() -> cluster.get().bucket4j().stream().map(gate).toList());
    }

    /** Spends the flooder's allowance through all members in turn, which shows that they keep one exact count. */
    private Nodes proven(Nodes nodes) {
        return once(() -> {
            AtomicInteger calls = new AtomicInteger();
            limits.proven(client ->
                    nodes.get().get(calls.getAndIncrement() % Cluster.MEMBERS).admits(client));
            return nodes.get();
        });
    }

    private static Nodes once(Nodes nodes) {
        return Suppliers.memoize(nodes::get)::get;
    }
}
