package dev.weir.bench.cluster;

import static dev.weir.bench.measure.Metric.BYTES;
import static dev.weir.bench.measure.Metric.RATE;

import dev.weir.Decision;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.bench.footprint.HeapGrowth;
import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.TurnSuite;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.subject.Paid;
import dev.weir.bench.subject.Weir;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The Java API on three members that talk over loopback. */
public final class ClusterSuite extends TurnSuite {
    private static final String ROOMY_RULE = "roomy";
    private static final String BAN_RULE = "ban";
    /** A node does not repeat the refusals of a limit on which it gives back, so that row has its own. */
    private static final String GIVE_BACK_RULE = "give-back";

    private static final int BUSY = 96;

    private final Crowd crowd = Crowd.uniform(options.mode().size(50_000));
    private final Limits limits = Limits.of(options.mode());
    private final Cluster cluster = new Cluster(limits, this::limiter, Duration.ZERO);
    private final Callers callers = new Callers();

    public ClusterSuite(Options options) {
        super("cluster", options);
    }

    private RateLimiterBuilder limiter() {
        return ConfirmRows.withRules(Paid.withRules(Weir.limiter(limits), limits), limits)
                .rule(Weir.CONCURRENT)
                .set("ratelimit.rule." + ROOMY_RULE + ".limit", Weir.text(Limits.ROOMY))
                .set("ratelimit.rule." + BAN_RULE + ".limit", Weir.text(limits.perClient()))
                .set("ratelimit.rule." + BAN_RULE + ".ban", "15m")
                .set("ratelimit.rule." + GIVE_BACK_RULE + ".limit", Weir.text(limits.perClient()));
    }

    @Override
    protected List<Heat<Turn>> heats() {
        ConfirmRows confirm = new ConfirmRows(cluster, limits, crowd);
        List<Row<Turn>> paid = Stream.of(Paid.values()).map(this::paid).toList();
        return List.of(
                new Heat<>(Schedule.ofRounds(3), List.of(memory())),
                new Heat<>(new Schedule(45_000, 9, 250), Jvm.concat(speedRows(), paid)),
                confirm.speed(),
                confirm.excess());
    }

    private Row<Turn> memory() {
        return row(
                        "memory",
                        "Memory a tracked client with its backup, 3 members",
                        BYTES,
                        growth("Weir", cluster.weirKey))
                .against(growth("Bucket4j", cluster.peerKey))
                .target(0.2);
    }

    private Side<Turn> growth(String label, Nodes nodes) {
        HeapGrowth growth = new HeapGrowth(crowd.size(), options.mode().size(40_000));
        // What the first calls set up for each partition is no client's memory.
        Nodes used = nodes.warm(options.mode().size(2_000));
        return Side.admitting(label, millis -> {
            List<Gate> gates = used.gates();
            return growth.add((first, count) -> callers.fill(gates, first, count));
        });
    }

    private List<Row<Turn>> speedRows() {
        Nodes weirForm = cluster.weirForm.warm(crowd.size());
        Nodes peerForm = cluster.peerForm.warm(crowd.size());
        Nodes weirKey = cluster.weirKey.warm(crowd.size());
        Nodes peerKey = cluster.peerKey.warm(crowd.size());
        Nodes skipSync = cluster.bucket4j(
                        store -> Gates.bucket4j(store.skipSyncBuckets("s", List.of(limits.perClient()))))
                .proven(limits);
        Nodes places = cluster.weir(Weir::concurrent).proven(gate -> gate.exhaust(Crowd.FLOODER, Limits.PLACES));
        Side<Turn> weirFlood = flood("Weir", cluster.weirKey);
        Side<Turn> plain = admitted("Weir with no option", weirKey, BUSY);
        return List.of(
                pair("form", "Form POST", weirForm, peerForm, 3).target(4),
                pair("form", "Form POST", weirForm, peerForm, BUSY).target(8),
                pair("form", "Form POST", weirForm, peerForm, 384).target(10),
                pair("key", "One key", weirKey, peerKey, 3).target(1.1),
                pair("key", "One key", weirKey, peerKey, BUSY).target(3),
                pair("key", "One key", weirKey, peerKey, 384).target(4),
                busy("flood-form", "A flood of form POSTs refused", flood("Weir", cluster.weirForm))
                        .against(flood("Bucket4j", cluster.peerForm))
                        .target(20),
                busy("flood-key", "A flood on one key refused", weirFlood)
                        .against(flood("Bucket4j", cluster.peerKey))
                        .target(20),
                busy("flood-skip-sync", "A flood on one key refused", weirFlood)
                        .against(flood("Bucket4j with skip-sync", skipSync)),
                busy("skewed", "Skewed key popularity", skewed("Weir", rule(ROOMY_RULE)))
                        .against(skewed("Bucket4j", cluster.bucket4j(store -> Gates.bucket4j(store, Limits.ROOMY)))),
                busy("option-ban", "A rule with a ban", warmAndBusy("Weir", rule(BAN_RULE)))
                        .against(plain),
                busy(
                                "option-give-back",
                                "Each request given back",
                                warmAndBusy("Weir", cluster.weir(ClusterSuite::givingBack)))
                        .against(plain),
                busy("paid-concurrent", "A place taken and freed", warmAndBusy("Weir", places))
                        .against(plain));
    }

    private Row<Turn> paid(Paid feature) {
        Consumer<Gate> proof = gate -> feature.proven(gate, limits);
        Nodes weir = cluster.weir(feature::weir).proven(proof);
        Nodes peer = cluster.bucket4j(store -> feature.bucket4j(store, limits)).proven(proof);
        return busy(feature.id(), "One key, " + feature.work(), warmAndBusy("Weir", weir))
                .against(warmAndBusy("Bucket4j", peer));
    }

    private Nodes rule(String name) {
        return cluster.weir(limiter -> Weir.key(limiter, name));
    }

    private static Gate givingBack(RateLimiter limiter) {
        return client -> {
            Decision decision = limiter.check(GIVE_BACK_RULE, Crowd.key(client));
            decision.giveBack();
            return decision.allowed();
        };
    }

    private Row<Turn> pair(String id, String work, Nodes weir, Nodes peer, int count) {
        String title = work + " admitted, 3 members, " + count + " callers";
        return row(id + "-" + count, title, RATE, admitted("Weir", weir, count))
                .against(admitted("Bucket4j", peer, count));
    }

    private Row<Turn> busy(String id, String work, Side<Turn> weir) {
        return row(id, work + ", 3 members, " + BUSY + " callers", RATE, weir);
    }

    private Side<Turn> warmAndBusy(String label, Nodes nodes) {
        return admitted(label, nodes.warm(crowd.size()), BUSY);
    }

    private Side<Turn> admitted(String label, Nodes nodes, int count) {
        return Side.admitting(label, millis -> callers.time(nodes.gates(), crowd, count, millis));
    }

    private Side<Turn> skewed(String label, Nodes nodes) {
        Nodes warm = nodes.warm(crowd.size());
        return Side.admitting(label, millis -> callers.time(warm.gates(), Crowd.skewed(crowd.size()), BUSY, millis));
    }

    private Side<Turn> flood(String label, Nodes nodes) {
        return Side.refusing(label, millis -> callers.time(nodes.gates(), Crowd.FLOOD, BUSY, millis));
    }
}
