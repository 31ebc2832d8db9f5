package dev.weir.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Node;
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
                assertThat(node.health("PeersMissing")).isEqualTo("true");
                Figures.time("out of memory, until both count together", () -> {
                    Cluster.patiently().until(() -> node.log().contains("so a new one starts"));
                    Cluster.awaitSettled(nodes);
                });
            }

            blocked.assertBlocked(nodes);
            new Crowd(2, 8).spendExactly(nodes);

            // Only a member whose heartbeats still run notices this.
            nodes.get(0).freeze();
            Cluster.awaitSettled(nodes.subList(1, 2));
            assertThat(nodes.get(1).health("PeersMissing")).isEqualTo("true");
        }
    }
}
