package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Host;
import dev.weir.it.cluster.harness.Network;
import dev.weir.it.cluster.harness.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two hosts with several addresses each. Their names are in a hosts file, and a firewall counts stray packets. */
@Tag(Network.TAG)
class DiscoveryIT {
    private static final String FIREWALL = """
            nft -f - <<END
            table inet weir {
              counter strays {}
              chain out {
                type filter hook output priority 0
                oifname web accept
                tcp sport 5701 accept
                ip daddr { 10.99.0.1, 10.99.0.2 } tcp dport 5701 accept
                meta l4proto { tcp, udp } counter name strays drop
              }
            }
            END
            """;

    @TempDir
    Path directory;

    @Test
    void membersListedByName() throws IOException {
        formsAClusterAndTouchesNothingElse("names", "-Dratelimit.cluster.members=one.test, two.test");
    }

    @Test
    void aHeadlessService() throws IOException {
        formsAClusterAndTouchesNothingElse("dns", "-Dratelimit.cluster.dns=weir.shop.svc.test");
    }

    private void formsAClusterAndTouchesNothingElse(String name, String discovery) throws IOException {
        try (Network network = new Network(2);
                Cluster cluster = new Cluster(name, network.hosts(), LONG_DEADLINE, discovery)) {
            List<Node> nodes = new ArrayList<>();
            for (Host host : network.hosts()) {
                host.run(FIREWALL);
                nodes.add(cluster.launch(nodes.size(), "-Djdk.net.hosts.file=" + hostsFile(host)));
            }
            nodes.forEach(Node::awaitServing);
            Cluster.awaitSettled(nodes);
            new Crowd(1).spendExactly(nodes);

            for (Host host : network.hosts()) {
                assertThat(host.run("ss -Hlntu")
                                .replace("[::ffff:", "")
                                .replace("]", "")
                                .lines())
                        .hasSize(2)
                        .anyMatch(socket -> socket.contains(" " + host.member() + " "))
                        .anyMatch(socket -> socket.contains(" " + host.httpAddress() + ":"));
                assertThat(host.run("nft list counter inet weir strays")).contains("packets 0 ");
                host.run("bash -c 'echo >/dev/udp/" + Network.VACANT + "/9 || true'");
                assertThat(host.run("nft list counter inet weir strays")).doesNotContain("packets 0 ");
            }
        }
    }

    /** As in a pod, the host's own name has the address that the service lists. */
    private Path hostsFile(Host host) throws IOException {
        return Files.writeString(directory.resolve(host.memberAddress()), """
                127.0.0.1 localhost
                10.99.0.1 one.test weir.shop.svc.test
                10.99.0.2 two.test weir.shop.svc.test
                %s %s
                """.formatted(
                        host.memberAddress(), host.run("uname -n").strip()));
    }
}
