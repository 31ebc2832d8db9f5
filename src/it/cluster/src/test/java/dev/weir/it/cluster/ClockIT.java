package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Node;
import dev.weir.it.cluster.server.ServerMain;
import dev.weir.kit.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A unit at {@code /few} takes a fifth of a day to refill, so a step of days would show. */
class ClockIT {
    private static final Duration DAY = Duration.ofDays(1);
    private static final long INTERVAL_SECONDS = DAY.dividedBy(FEW).toSeconds();

    @Test
    @Tag("faketime")
    void aStepOfTheSystemsClockChangesNothing(@TempDir Path directory) throws IOException {
        Path offset = Files.writeString(directory.resolve("offset"), "+0d");
        try (Cluster cluster = Cluster.onLoopback("system-clock", 2, LONG_DEADLINE)) {
            List<Node> nodes = cluster.hosts().stream()
                    .map(host -> cluster.launch(host.under(List.of(
                            "env",
                            "LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1",
                            "FAKETIME_TIMESTAMP_FILE=" + offset,
                            "FAKETIME_CACHE_DURATION=1",
                            "FAKETIME_DONT_FAKE_MONOTONIC=1",
                            "FAKETIME_FORCE_MONOTONIC_FIX=0"))))
                    .toList();
            nodes.forEach(Node::awaitServing);
            Cluster.awaitSettled(nodes);
            Crowd blocked = new Crowd(1, 8).spendExactly(nodes);

            for (int days : List.of(3, -2)) {
                Files.writeString(offset, "%+dd".formatted(days));
                long expected =
                        System.currentTimeMillis() + DAY.multipliedBy(days).toMillis();
                Cluster.patiently()
                        .until(() -> nodes.stream()
                                .allMatch(
                                        node -> Math.abs(node.count("system-clock") - expected) < DAY.toMillis() / 2));
                // Time for a remembered refusal to lapse, and for Hazelcast's heartbeat to notice.
                Cluster.sleep(Duration.ofSeconds(2));

                assertWaitsOneInterval(blocked, nodes);
                new Crowd(10 + days, 8).spendExactly(nodes);
            }
        }
    }

    @Test
    void aSuppliedClockRefillsWhenItStepsForwardAndIsIgnoredWhenItStepsBack() {
        try (Cluster cluster =
                Cluster.onLoopback("supplied-clock", 2, LONG_DEADLINE, "-D" + ServerMain.CLOCK_OFFSET + "=0")) {
            List<Node> nodes = cluster.startAll();
            Crowd crowd = new Crowd(1, 8).spendExactly(nodes);

            step(nodes, DAY.multipliedBy(-3));
            assertWaitsOneInterval(crowd, nodes);

            step(nodes, DAY.multipliedBy(10));
            crowd.spendExactly(nodes);
        }
    }

    private static void step(List<Node> nodes, Duration by) {
        nodes.forEach(node -> node.control("step-supplied-clock/" + by.toMillis()));
    }

    private static void assertWaitsOneInterval(Crowd crowd, List<Node> nodes) {
        assertThat(Crowd.concurrently(
                        crowd.size(), i -> nodes.get(i % nodes.size()).post("/few", crowd.address(i))))
                .extracting(Answer::retryAfter)
                .allSatisfy(wait -> assertThat(wait).isBetween(INTERVAL_SECONDS - 600, INTERVAL_SECONDS));
    }
}
