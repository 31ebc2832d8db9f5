package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Of two members, the frozen one is the owner or the backup of the shard. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OnFailureIT {
    private final Cluster cluster = Cluster.onLoopback("on-failure", 2);
    private Node partner;

    @BeforeAll
    void start() {
        partner = cluster.launch(0).awaitServing();
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    @Test
    void localCountsAloneAndKeepsKnownClientsBlocked() {
        duringOutage("local", new Crowd(1, 4), (node, blocked) -> {
            blocked.assertBlocked(List.of(node));
            new Crowd(2, 4).spendExactly(List.of(node));
        });
    }

    @Test
    void allowLetsEverythingPass() {
        duringOutage(
                "allow",
                new Crowd(3, 4),
                (node, blocked) -> assertThat(new Crowd(4, 4).post("/few", 2 * FEW, List.of(node)))
                        .containsOnly(2 * FEW));
    }

    @Test
    void rejectAnswers503() {
        duringOutage(
                "reject",
                new Crowd(5, 4),
                (node, blocked) -> assertThat(Crowd.concurrently(2 * FEW, i -> node.post("/few", "192.0.2.6")))
                        .allMatch(answer -> answer.status() == 503 && answer.retryAfter() == 1));
    }

    private void duringOutage(String mode, Crowd blocked, BiConsumer<Node, Crowd> check) {
        Node node = cluster.launch(1, "-Dratelimit.store.on-failure=" + mode).awaitServing();
        List<Node> both = List.of(node, partner);
        both.forEach(each -> each.post("/many", "192.0.2.9"));
        Cluster.awaitSettled(both);
        blocked.spendExactly(both).assertBlocked(both);
        int logged = node.outages().size();

        partner.freeze();
        try {
            assertThat(Figures.took(() -> node.post("/many", "192.0.2.9"))).isGreaterThan(Duration.ofMillis(900));
            assertThat(Stream.generate(() -> Figures.took(() -> node.post("/many", "192.0.2.9")))
                            .limit(5))
                    .as("later requests, which do not wait for the deadline")
                    .anyMatch(took -> took.toMillis() < 900);
            assertThat(node.health("Degraded")).isEqualTo("true");
            check.accept(node, blocked);
        } finally {
            partner.thaw();
        }

        Cluster.awaitSettled(both);
        assertThat(node.outages().stream().skip(logged)).containsExactly("down", "back");
        new Crowd(100 + blocked.id(), 4).spendExactly(both);
        node.stop();
    }
}
