package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static dev.weir.it.cluster.harness.Cluster.MANY;
import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.Hazelcast;
import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Host;
import dev.weir.it.cluster.harness.Node;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node deploys whatever state its peers are in. */
class StartIT {
    private static final Duration LONGEST_START = Duration.ofSeconds(30);

    @TempDir
    Path directory;

    /** The third node is undeployed while it still waits, and has to leave no thread behind. */
    @Test
    void withItsOnlyPeerFrozenANodeCountsAloneAndMergesLater() {
        try (Cluster cluster = Cluster.onLoopback("frozen-peer", 3)) {
            Node peer = cluster.startFirst(1).get(0);
            Crowd crowd = new Crowd(1, 8);
            crowd.post("/many", 2, List.of(peer));
            Cluster.awaitSettled(List.of(peer));

            peer.freeze();
            Node node = cluster.launch(1);
            Node impatient = cluster.launch(2);
            assertThat(Figures.time("a start beside a frozen peer", node::awaitServing))
                    .isLessThan(LONGEST_START);
            impatient.awaitServing().stop();

            assertThat(Stream.of("Degraded", "PeersMissing", "Members").map(node::health))
                    .containsExactly("true", "true", "1");
            assertThat(crowd.post("/many", 3, List.of(node))).containsOnly(3);
            Crowd blocked = new Crowd(2, 8).spendExactly(List.of(node));

            peer.thaw();
            List<Node> both = List.of(peer, node);
            Cluster.awaitSettled(both);
            Cluster.patiently()
                    .untilAsserted(
                            () -> assertThat(crowd.remaining("many", peer)).containsOnly(MANY - 5L));
            blocked.assertBlocked(both);
            new Crowd(3, 8).spendExactly(both);
        }
    }

    @Test
    void onTheOldestHazelcastANodeJoinsByNameBeforeItServes() throws IOException {
        Path names = Files.writeString(directory.resolve("hosts"), "127.0.0.2 weir.test\n127.0.0.3 weir.test\n");
        try (Cluster cluster = byName("dns-5.3", names)) {
            List<Node> nodes = new ArrayList<>();
            for (Host host : cluster.hosts()) {
                Host oldest = host.with(Path.of("target", "hazelcast-5.3.jar"), Hazelcast.class);
                nodes.add(cluster.launch(oldest, bind(host)).awaitServing());
            }

            assertThat(nodes.get(1).control("hazelcast")).startsWith("5.3.");
            assertThat(nodes.get(1).log()).contains("(members: 2)");
            new Crowd(1, 8).spendExactly(nodes);
            assertThat(Figures.took(nodes.get(1)::stop))
                    .as("the JVM's end, which an idle thread would put off for a minute")
                    .isLessThan(Duration.ofSeconds(40));
        }
    }

    @Test
    void nodesThatMissEachOtherAtTheStartMergeLikeASplit() throws IOException {
        Path names = Files.writeString(directory.resolve("hosts"), "");
        try (Cluster cluster = byName("late-name", names)) {
            List<Node> nodes = cluster.hosts().stream()
                    .map(host -> cluster.launch(host, bind(host)))
                    .toList();
            nodes.forEach(Node::awaitServing);
            Crowd crowd = new Crowd(1, 8);
            crowd.post("/few", 1, nodes.subList(0, 1));
            crowd.post("/few", 3, nodes.subList(1, 2));
            assertThat(nodes).allMatch(node -> node.health("PeersMissing").equals("true"));

            Files.writeString(names, "127.0.0.2 weir.test\n127.0.0.3 weir.test\n");
            Cluster.awaitSettled(nodes);

            Cluster.patiently()
                    .untilAsserted(() -> assertThat(nodes).allSatisfy(node -> {
                        assertThat(crowd.remaining("few", node)).containsOnly(FEW - 3L);
                        assertThat(node.health("PeersMissing")).isEqualTo("false");
                    }));
            new Crowd(2, 8).spendExactly(nodes);
        }
    }

    private static Cluster byName(String name, Path hostsFile) {
        int port = Ports.free();
        return new Cluster(
                name,
                List.of(Host.loopback("127.0.0.2", port), Host.loopback("127.0.0.3", port)),
                LONG_DEADLINE,
                "-Dratelimit.cluster.dns=weir.test",
                "-Djdk.net.hosts.file=" + hostsFile,
                "-Dsun.net.inetaddr.negative.ttl=0");
    }

    private static String bind(Host host) {
        return "-Dratelimit.cluster.bind=" + host.memberAddress();
    }
}
