package dev.weir.bench.cluster;

import static dev.weir.bench.measure.Metric.RATE;
import static dev.weir.bench.measure.Metric.REQUESTS;

import dev.weir.Limit;
import dev.weir.RateLimiterBuilder;
import dev.weir.Rule;
import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.TurnSuite.Turn;
import dev.weir.bench.peer.Gates;
import dev.weir.bench.subject.Weir;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Passing first and charging afterwards: how fast that is well within the limit, and how far it goes past it. */
final class ConfirmRows {
    private static final String WITHIN_RULE = "after-within";
    private static final String AT_LIMIT_RULE = "after-at-limit";

    /** No client of the crowd comes near it. */
    private static final Limit WITHIN = Limits.perDay(1_000_000);

    private static final String DELAYING = "Bucket4j delaying";
    private static final int CALLERS = 96;

    private final Cluster cluster;
    private final Limits limits;
    private final Crowd crowd;
    private final Callers callers = new Callers();

    ConfirmRows(Cluster cluster, Limits limits, Crowd crowd) {
        this.cluster = cluster;
        this.limits = limits;
        this.crowd = crowd;
    }

    static RateLimiterBuilder withRules(RateLimiterBuilder limiter, Limits limits) {
        return limiter.rule(Rule.named(WITHIN_RULE).limit(WITHIN).confirmAfter())
                .rule(Rule.named(AT_LIMIT_RULE).limit(limits.perClient()).confirmAfter());
    }

    /** Few sides and long turns, since what a node knows of a client grows old while other sides run. */
    Heat<Turn> speed() {
        Side<Turn> weir = busy("Weir", cluster.weir(limiter -> Weir.key(limiter, WITHIN_RULE)));
        String work = "`confirm = after`, 3 members, " + CALLERS + " callers";
        return new Heat<>(
                new Schedule(6_000, 5, 1_000),
                List.of(
                        Row.of("cluster/confirm-delaying", work, RATE, weir)
                                .against(busy(DELAYING, delaying(WITHIN)))
                                .target(2),
                        Row.of("cluster/confirm-plain", work, RATE, weir)
                                .against(busy("Bucket4j", cluster.bucket4j(store -> Gates.bucket4j(store, WITHIN))))
                                .target(20)));
    }

    /** Two rows and no ratio, as either figure may be zero. */
    Heat<Turn> excess() {
        String work =
                ": requests past a client's limit of " + limits.perClient().quota() + ", 3 members";
        Side<Turn> weir = overrun("Weir", cluster.weir(limiter -> Weir.key(limiter, AT_LIMIT_RULE)));
        Side<Turn> peer = overrun("Bucket4j", delaying(limits.perClient()));
        return new Heat<>(
                Schedule.ofRounds(5),
                List.of(
                        Row.of("cluster/confirm-excess", "`confirm = after`" + work, REQUESTS, weir),
                        Row.of("cluster/confirm-excess-peer", DELAYING + work, REQUESTS, peer)));
    }

    private Nodes delaying(Limit limit) {
        return cluster.bucket4j(store -> Gates.bucket4j(store.delayingBuckets("d" + limit.quota(), List.of(limit))));
    }

    /** Every node has met every client before the first turn. */
    private Side<Turn> busy(String label, Nodes nodes) {
        Nodes warm = nodes.after(gates -> gates.forEach(gate -> callers.fill(List.of(gate), 0, crowd.size())));
        return Side.admitting(label, millis -> callers.time(warm.gates(), crowd, CALLERS, millis));
    }

    /** In each turn a new client sends three times its quota, to all nodes at once. The quota itself must pass. */
    private Side<Turn> overrun(String label, Nodes nodes) {
        int quota = Math.toIntExact(limits.perClient().quota());
        AtomicInteger clients = new AtomicInteger();
        return Side.admitting(label, millis -> {
            int client = clients.incrementAndGet();
            List<Gate> asThatClient = nodes.gates().stream()
                    .<Gate>map(gate -> any -> gate.admits(client))
                    .toList();
            double passed = Math.rint(callers.fill(asThatClient, 0, 3 * quota) * 3 * quota);
            return new Sample(passed - quota, Math.min(1, passed / quota));
        });
    }
}
