package dev.weir.it.database;

import static dev.weir.it.database.Node.QUOTA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Parallel;
import dev.weir.kit.Ports;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Two nodes in a cluster, under 64 clients. */
class StopIT extends OnPostgres {
    private static final int CLIENTS = 64;
    private static final Path OLD_HAZELCAST = Path.of("target", "hazelcast-5.3.8.jar");

    @Test
    void exactlyTheQuotaPassesAcrossACleanStopAndAnUpgradeOfHazelcast() {
        List<Node> old = cluster(OLD_HAZELCAST);
        assertThat(passes(old, "ann", 600)).isEqualTo(600);
        Parallel.run(2, node -> {
            old.get(node).stop();
            return node;
        });
        assertThat(postgres.used()).isEqualTo(600);

        List<Node> upgraded = cluster(HAZELCAST);

        assertThat(passes(upgraded, "ann", QUOTA)).isEqualTo(QUOTA - 600);
        assertThat(old).noneMatch(node -> node.log().contains("database is down"));
    }

    @Test
    void killingOneNodeLosesNothingAndKillingAllLosesAtMostTwoSeconds() {
        List<Node> nodes = cluster(HAZELCAST);
        assertThat(passes(nodes, "ann", 600)).isEqualTo(600);

        nodes.get(0).kill();

        Node last = nodes.get(1);
        soon().until(() -> last.health("Members").equals("1"));
        assertThat(passes(List.of(last), "ann", QUOTA)).isEqualTo(QUOTA - 600);

        AtomicLong passed = new AtomicLong();
        long twoSecondsBefore;
        Parallel.Running load = Parallel.repeat(4, Duration.ofMinutes(2), request -> {
            assertThat(last.request("customer " + request % 5000).status()).isEqualTo(200);
            passed.incrementAndGet();
        });
        try (load) {
            soon().until(() -> passed.get() > 2000);
            twoSecondsBefore = passed.get();
            soon().pollDelay(Duration.ofSeconds(2)).until(() -> passed.get() > twoSecondsBefore);
        }
        last.kill();

        long stored = postgres.used() - QUOTA;
        System.out.println("Killing the last node lost " + (passed.get() - stored) + " requests; the last 2 s had "
                + (passed.get() - twoSecondsBefore));
        assertThat(stored).isBetween(twoSecondsBefore, passed.get());
        assertThat(withUrl(HAZELCAST, "").awaitServing().usedBy("ann")).isEqualTo(QUOTA);
    }

    /** Both start at once, so both make the tables and both load. */
    private List<Node> cluster(Path hazelcast) {
        List<Integer> ports = Ports.free(2);
        String members = ports.stream().map(port -> "127.0.0.1:" + port).collect(joining(", "));
        List<Node> nodes = ports.stream()
                .map(port -> withUrl(hazelcast, """
                        ratelimit.cluster.members = %s
                        ratelimit.cluster.bind = 127.0.0.1
                        ratelimit.cluster.port = %d
                        ratelimit.store.timeout = 30s
                        """.formatted(members, port)))
                .toList();
        nodes.forEach(Node::awaitServing);
        soon().until(() -> nodes.stream()
                .allMatch(node -> node.health("Members").equals("2")
                        && node.health("Degraded").equals("false")));
        return nodes;
    }

    private static long passes(List<Node> nodes, String customer, int requests) {
        List<Integer> statuses = Parallel.run(
                CLIENTS,
                requests,
                i -> nodes.get(i % nodes.size()).request(customer).status());
        assertThat(statuses).isSubsetOf(200, 429);
        return statuses.stream().filter(status -> status == 200).count();
    }
}
