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
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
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
                LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
                victim.kill();
            });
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

            assertThat(load.statuses("/few")).containsExactly(429);
            assertThat(load.statuses("/login")).containsExactly(200);
            load.assertChargedOnce(survivors.get(0));
            // The last give-backs follow their responses.
            Cluster.patiently()
                    .atMost(Duration.ofSeconds(10))
                    .untilAsserted(() -> assertThat(IntStream.range(0, crowd.size())
                                    .mapToLong(visitor ->
                                            survivors.get(0).count("remaining/login/" + crowd.address(visitor))))
                            .containsOnly((long) MANY - FAILURES));
            return load;
        }
    }
}
