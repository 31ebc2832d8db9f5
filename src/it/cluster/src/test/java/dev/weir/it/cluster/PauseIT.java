package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.MANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Load;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Of two members, one pauses for longer than the deadline, but not so long that the other drops it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PauseIT {
    private final Cluster cluster = Cluster.onLoopback(
            "pause",
            2,
            "-Dhazelcast.max.no.heartbeat.seconds=60",
            "-Dratelimit.rule.guarded.path=/guarded",
            "-Dratelimit.rule.guarded.limit=5/1d",
            "-Dratelimit.rule.guarded.count=failures",
            "-Dratelimit.rule.guarded.ban=1h");
    private List<Node> nodes;

    @BeforeAll
    void start() {
        nodes = cluster.startAll();
        new Crowd(9, 4).post("/login", 2, nodes);
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    /** Each node pauses once: first the owner and then the backup, or the other way round. */
    @Test
    void whatANodeCountedAloneJoinsTheSharedCountOnce() {
        Crowd crowd = new Crowd(1, 8);
        Cluster.awaitSettled(nodes);
        crowd.post("/many", 2, nodes);
        long spent = 2;
        for (int i = 0; i < 2; i++) {
            Node node = nodes.get(i);
            Node paused = nodes.get(1 - i);
            paused.freeze();
            try {
                node.post("/many", "192.0.2.9");
                assertThat(node.health("Degraded")).isEqualTo("true");
                assertThat(crowd.post("/many", 3, List.of(node))).containsOnly(3);
            } finally {
                paused.thaw();
            }
            spent += 3;
            Cluster.awaitSettled(nodes);
            assertSettlesAt(crowd, "many", MANY - spent, paused);
        }
    }

    @Test
    void rightPasswordsLeaveTheWholeAllowance() {
        Crowd crowd = new Crowd(2, 8);
        for (int i = 0; i < 2; i++) {
            Node paused = nodes.get(1 - i);
            Cluster.awaitSettled(nodes);
            int outages = nodes.get(i).outages().size();
            try (Load load = new Load(crowd, List.of(nodes.get(i)), "/guarded")) {
                for (int pause = 0; pause < 2; pause++) {
                    Cluster.sleep(Duration.ofSeconds(2));
                    paused.freeze();
                    Cluster.sleep(Duration.ofSeconds(2));
                    paused.thaw();
                    Cluster.sleep(Duration.ofSeconds(2));
                }
                load.stop();
                assertThat(load.statuses("/guarded")).containsExactly(200);
            }
            assertThat(nodes.get(i).outages()).hasSizeGreaterThan(outages);
        }
        Cluster.awaitSettled(nodes);
        assertSettlesAt(crowd, "guarded", 5, nodes.get(0));
        assertThat(crowd.post("/guarded?fail", 5, nodes)).containsOnly(5);
    }

    /** A count that is added twice would pass through the right value. */
    private static void assertSettlesAt(Crowd crowd, String rule, long remaining, Node node) {
        Cluster.patiently()
                .during(Duration.ofSeconds(2))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(crowd.remaining(rule, node)).containsOnly(remaining));
    }
}
