package dev.weir.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Load;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * The default cap, with all buckets in one limit, whose tables are then the largest. The deadline is long, so that the
 * slowest request shows the whole pause. The heap is touched at the start, since a virtual machine can take seven times as long
 * over a page that it has not lent yet.
 */
class SizeIT {
    private static final int CAP = 2_000_000;
    private static final int PAST_CAP = 2_300_000;
    private static final int KEYS_A_CALL = 250_000;
    private static final Duration HALF_THE_DEFAULT_DEADLINE = Duration.ofMillis(500);

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void growthMigrationAndEvictionLoseNoBucketAndPauseForLessThanHalfTheDeadline() {
        try (Cluster cluster = Cluster.onLoopback(
                "size",
                3,
                Cluster.LONG_DEADLINE,
                "-XX:TieredStopAtLevel=4",
                "-Xms1g",
                "-XX:+AlwaysPreTouch",
                "-Dratelimit.rule.spray.limit=1/1d")) {
            List<Node> nodes = cluster.startFirst(2);
            Node first = nodes.get(0);
            Crowd blocked = new Crowd(1, 8).spendExactly(nodes);
            nodes.forEach(SizeIT::startFillers);
            long emptyHeap = first.count("heap");

            underLoad("growth to 2 million", new Crowd(2, 8), first, () -> fill(first, 0, CAP - 100));
            Cluster.patiently()
                    .untilAsserted(
                            () -> assertThat(first.count("health/LiveBuckets")).isEqualTo(CAP - 100 + 16));
            Figures.print(
                    "heap of a node that holds all of them, and knows each as blocked",
                    (first.count("heap") - emptyHeap) / 1_000_000 + " MB");

            underLoad("a member joins", new Crowd(3, 8), first, () -> {
                nodes.add(cluster.launch(2).awaitServing());
                Cluster.awaitSettled(nodes);
            });
            Node leaving = Cluster.owningMostShards(nodes);
            nodes.remove(leaving);
            underLoad("a member leaves", new Crowd(4, 8), nodes.get(0), () -> {
                leaving.stop();
                Cluster.awaitSettled(nodes);
            });
            assertThat(nodes.get(1).count("fill/spray/0/20000")).isZero();

            startFillers(nodes.get(0));
            underLoad("a spray past the cap", new Crowd(5, 8), nodes.get(0), () -> fill(nodes.get(0), CAP, PAST_CAP));
            Cluster.patiently()
                    .untilAsserted(() ->
                            assertThat(nodes.get(0).count("health/LiveBuckets")).isBetween((long) CAP, CAP * 11L / 10));
            blocked.assertBlocked(nodes);
            nodes.add(leaving);
            assertThat(nodes).allSatisfy(node -> assertThat(node.outages()).isEmpty());
        }
    }

    private static void startFillers(Node node) {
        assertThat(node.count("fill/spray/0/0")).isZero();
    }

    private static void fill(Node node, int from, int to) {
        for (int next = from; next < to; next += KEYS_A_CALL) {
            int end = Math.min(next + KEYS_A_CALL, to);
            assertThat(node.count("fill/spray/" + next + "/" + end)).isEqualTo(end - next);
        }
    }

    private void underLoad(String what, Crowd crowd, Node node, Runnable action) {
        try (Load load = new Load(crowd, List.of(node), "/many")) {
            load.awaitRounds(1);
            action.run();
            load.awaitRounds(2);
            load.stop();
            Figures.print(what, load);
            assertThat(load.slowest()).as(what).isLessThan(HALF_THE_DEFAULT_DEADLINE);
            assertThat(load.statuses("/many")).containsExactly(200);
        }
    }
}
