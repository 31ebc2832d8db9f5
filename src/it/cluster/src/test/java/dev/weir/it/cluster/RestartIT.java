package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Load;
import dev.weir.it.cluster.harness.Node;
import dev.weir.it.cluster.server.ServerMain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RestartIT {
    private static final Duration DAY = Duration.ofDays(1);

    /** Each node's clock differs from that of the node which it replaces, too. */
    @Test
    void nodesWithDifferentClocksStartTogetherAndRestartInTurn() {
        try (Cluster cluster = Cluster.onLoopback("restart", 3, LONG_DEADLINE)) {
            List<Node> nodes = new ArrayList<>(
                    List.of(cluster.launch(0), cluster.launch(1, clockAhead(3)), cluster.launch(2, clockAhead(-2))));
            nodes.forEach(Node::awaitServing);
            Cluster.awaitSettled(nodes);
            Crowd crowd = new Crowd(1).spendExactly(nodes);

            try (Load load = new Load(crowd, nodes, "/few", "/many")) {
                for (int i = 0; i < nodes.size(); i++) {
                    load.awaitRounds(4);
                    load.avoid(nodes.get(i));
                    nodes.get(i).stop();
                    nodes.set(i, cluster.launch(i, clockAhead(5 - 4 * i)).awaitServing());
                    load.route(nodes);
                }
                load.awaitRounds(4);
                load.stop();

                Figures.print("rolling restart", load);
                assertThat(load.statuses("/few")).containsExactly(429);
                load.assertChargedOnce(nodes.get(0));
                long interval = DAY.dividedBy(FEW).toSeconds();
                assertThat(load.exchanges())
                        .filteredOn(exchange -> exchange.path().equals("/few"))
                        .allSatisfy(exchange ->
                                assertThat(exchange.answer().retryAfter()).isBetween(interval - 600, interval));
            }
        }
    }

    private static String clockAhead(int days) {
        return "-D" + ServerMain.CLOCK_OFFSET + "=" + DAY.multipliedBy(days).toMillis();
    }
}
