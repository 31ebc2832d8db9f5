package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static dev.weir.it.cluster.harness.Cluster.MANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Load;
import dev.weir.it.cluster.harness.Network;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class KillIT {
    private static final int FAILURES = 3;

    @Test
    void aKilledMemberLosesNothing() {
        try (Cluster cluster = Cluster.onLoopback("kill", 3, LONG_DEADLINE)) {
            List<Node> nodes = cluster.startAll();
            Node victim = Cluster.owningMostShards(nodes);
            Figures.print("kill -9", countThrough(nodes, victim, survivors -> victim.kill()));
        }
    }

    /**
     * The victim applies the batches of one node and backs them up on the other, but its replies are lost. Once it is
     * dead, Hazelcast runs those batches again on the backup.
     */
    @Test
    @Tag(Network.TAG)
    void aBatchThatRunsAgainCountsOnce() {
        try (Network network = new Network(3);
                Cluster cluster = new Cluster(
                        "replay",
                        network.hosts(),
                        LONG_DEADLINE,
                        "-Dhazelcast.operation.backup.timeout.millis=30000",
                        "-Dratelimit.cluster.shards=48")) {
            List<Node> nodes = cluster.startAll();
            Node victim = Cluster.owningMostShards(nodes);
            countThrough(nodes, victim, survivors -> {
                network.loseTraffic(victim.host(), survivors.get(0).host());
                Cluster.sleep(Duration.ofSeconds(2));
                victim.kill();
            });

            assertThat(nodes.stream().filter(node -> node != victim).map(node -> node.count("health/ReplayedBatches")))
                    .anyMatch(replayed -> replayed > 0);
        }
    }

    @Test
    void aShardThatLosesOwnerAndBackupTogetherStartsFull() {
        try (Cluster cluster = Cluster.onLoopback("double-loss", 3, LONG_DEADLINE)) {
            List<Node> nodes = cluster.startAll();
            List<Node> holders =
                    nodes.stream().filter(node -> node.count("copies") > 0).toList();
            List<Node> survivor =
                    nodes.stream().filter(node -> !holders.contains(node)).toList();
            assertThat(holders).hasSize(2);
            Crowd crowd = new Crowd(1).spendExactly(holders);

            // Neither may have time to make another copy.
            holders.forEach(Node::freeze);
            holders.forEach(Node::kill);
            Cluster.awaitSettled(survivor);

            crowd.spendExactly(survivor);
            List<Node> again = List.of(
                    survivor.get(0), cluster.launch(holders.get(0).host()).awaitServing());
            Cluster.awaitSettled(again);
            crowd.assertBlocked(again);
            new Crowd(2).spendExactly(again);
        }
    }

    /** Each request to {@code /login} is taken and given back, above failures that a second give-back would erase. */
    private static Load countThrough(List<Node> nodes, Node victim, Consumer<List<Node>> fault) {
        Crowd crowd = new Crowd(1, 64).spendExactly(nodes);
        Crowd.concurrently(FAILURES * crowd.size(), i -> victim.post("/login?fail", crowd.address(i / FAILURES)));
        try (Load load = new Load(crowd, nodes, "/few", "/many", "/login")) {
            load.awaitRounds(6);
            List<Node> survivors = load.avoid(victim);
            load.awaitRounds(3);
            fault.accept(survivors);
            Cluster.awaitSettled(survivors);
            load.awaitRounds(6);
            load.stop();

            assertThat(survivors).allSatisfy(node -> {
                assertThat(node.health("Members")).isEqualTo("2");
                assertThat(node.health("PeersMissing")).isEqualTo("true");
            });
            assertThat(load.statuses("/few")).containsExactly(429);
            assertThat(load.statuses("/login")).containsExactly(200);
            load.assertChargedOnce(survivors.get(0));
            // The last give-backs follow their responses.
            Cluster.patiently()
                    .atMost(Duration.ofSeconds(10))
                    .untilAsserted(() -> assertThat(crowd.remaining("login", survivors.get(0)))
                            .containsOnly((long) MANY - FAILURES));
            return load;
        }
    }
}
