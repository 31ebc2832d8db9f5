package dev.weir.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryIT {
    /** The heap is full for several heartbeats, so Hazelcast's threads and periodic tasks meet the error too. */
    @Test
    void nodesWhoseApplicationRunsOutOfMemoryCountTogetherAgain() {
        try (Cluster cluster = Cluster.onLoopback("memory", 2, "-Xmx128m")) {
            List<Node> nodes = cluster.startAll();
            new Crowd(9, 4).post("/many", 2, nodes);
            Cluster.awaitSettled(nodes);
            Crowd blocked = new Crowd(1, 8).spendExactly(nodes);

            for (Node node : nodes) {
                assertThat(node.count("exhaust-heap/4")).isPositive();
                assertThat(node.count("exhaust-heap/4")).isPositive();
                Figures.time("out of memory, until both count together", () -> Cluster.awaitSettled(nodes));
            }
            // A member whose heartbeats have ended is dropped only after this long.
            Cluster.sleep(Duration.ofSeconds(10));

            Cluster.patiently()
                    .untilAsserted(() -> assertThat(nodes).allSatisfy(node -> {
                        assertThat(node.health("PeersMissing")).isEqualTo("false");
                        assertThat(node.health("Members")).isEqualTo("2");
                    }));
            Cluster.awaitSettled(nodes);
            blocked.assertBlocked(nodes);
            new Crowd(2, 8).spendExactly(nodes);

            nodes.get(0).kill();
            Cluster.patiently().until(() -> nodes.get(1).health("PeersMissing").equals("true"));
        }
    }
}
