package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Node;
import dev.weir.kit.Answer;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Concurrent limits and calendar quotas on two nodes, of which the last test kills one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PaidPlanIT {
    private static final int PLACES = 3;
    private static final int QUOTA = 500;
    private static final Duration PLACES_RETURN = Duration.ofSeconds(20);

    private final Cluster cluster = Cluster.onLoopback(
            "paid-plan",
            2,
            LONG_DEADLINE,
            "-Dratelimit.store.database=none",
            "-Dratelimit.rule.report.path=/report",
            "-Dratelimit.rule.report.concurrent=" + PLACES,
            "-Dratelimit.rule.plan.path=/plan",
            "-Dratelimit.rule.plan.limit=" + QUOTA + "/month");
    private List<Node> nodes;

    @BeforeAll
    void start() {
        nodes = cluster.startAll();
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    @Test
    @Order(1)
    void sixtyFourClientsNeverRunMoreRequestsAtOnceThanTheLimit() {
        List<Answer> answers = Crowd.concurrently(3000, i -> nodes.get(i % 2).post("/report?hold=20", "192.0.2.10"));

        assertThat(answers).extracting(Answer::status).containsOnly(200, 429);
        assertThat(answers).filteredOn(answer -> answer.status() == 200).hasSizeGreaterThan(3 * PLACES);
        assertThat(mostAtOnce(answers)).isEqualTo(PLACES);
        Cluster.patiently().until(() -> freePlaces(nodes.get(0), "192.0.2.10") == PLACES);
    }

    @Test
    @Order(2)
    void sixtyFourClientsGetExactlyTheQuota() {
        assertThat(new Crowd(1, 2).post("/plan", 2 * QUOTA, nodes)).containsOnly(QUOTA);
    }

    @Test
    @Order(3)
    void aLongRequestKeepsItsPlaceWhileThoseOfADeadNodeReturn() throws IOException {
        Node victim = Cluster.owningMostShards(nodes);
        Node survivor = nodes.get(1 - nodes.indexOf(victim));
        String client = "192.0.2.11";
        String endless = "/report?hold=" + Duration.ofMinutes(4).toMillis();
        Crowd subscriber = new Crowd(2, 1);
        subscriber.post("/plan", 100, nodes);

        List<Socket> held = new ArrayList<>();
        try {
            for (Node node : List.of(survivor, victim, victim)) {
                held.add(node.call(endless, client).open());
            }
            Cluster.patiently().until(() -> survivor.count("held") == 1 && victim.count("held") == 2);
            assertThat(nodes).allMatch(node -> node.post("/report", client).status() == 429);

            victim.kill();
            Duration returned = Figures.time(
                    "kill -9, until the node's places return",
                    () -> Cluster.patiently()
                            .until(() -> survivor.post("/report", client).status() == 200));
            assertThat(returned).isLessThanOrEqualTo(PLACES_RETURN);

            // By now the survivor's place would have returned too, had it not been kept.
            Cluster.sleep(PLACES_RETURN.plusSeconds(2).minus(returned));
            assertThat(freePlaces(survivor, client)).isEqualTo(PLACES - 1);
            assertThat(subscriber.post("/plan", QUOTA, List.of(survivor))).containsOnly(QUOTA - 100);
        } finally {
            for (Socket socket : held) {
                socket.close();
            }
        }
    }

    private static int freePlaces(Node node, String client) {
        return mostAtOnce(Crowd.concurrently(2 * PLACES, i -> node.post("/report?hold=1000", client)));
    }

    private static int mostAtOnce(List<Answer> answers) {
        Map<Long, Integer> changes = new TreeMap<>();
        for (Answer answer : answers) {
            if (answer.status() == 200) {
                String[] times = answer.body().split(" ", 2);
                changes.merge(Long.parseLong(times[0]), 1, Integer::sum);
                changes.merge(Long.parseLong(times[1]), -1, Integer::sum);
            }
        }
        int running = 0;
        int most = 0;
        for (int change : changes.values()) {
            running += change;
            most = Math.max(most, running);
        }
        return most;
    }
}
