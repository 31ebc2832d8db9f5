package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Load;
import dev.weir.it.cluster.harness.Network;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three nodes with the default deadline, of which one falls silent until the others have dropped it. */
class OutageIT {
    /** Far enough above the deadline for a slow machine, and below every timeout of Hazelcast's. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(4);

    @Test
    void aMemberFreezesAndThaws() {
        try (Cluster cluster = Cluster.onLoopback("freeze", 3)) {
            List<Node> nodes = cluster.startAll();
            Node victim = Cluster.owningMostShards(nodes);
            Crowd blocked = blockedOnEveryNode(nodes);
            try (Load steady = new Load(blocked, nodes, "/few", "/many")) {
                List<Node> others = steady.avoid(victim);
                List<Integer> logged =
                        others.stream().map(node -> node.outages().size()).toList();
                victim.freeze();
                try (Load greedy = new Load(new Crowd(2), others, "/few")) {
                    Figures.time("freeze, until the others count together", () -> Cluster.awaitSettled(others));
                    // Long enough for the others to dial the frozen member again, whose kernel accepts the connection.
                    greedy.awaitRounds(90);
                    for (int i = 0; i < others.size(); i++) {
                        assertThat(others.get(i).outages().stream().skip(logged.get(i)))
                                .containsExactly("down", "back");
                    }
                    Crowd spentMeanwhile = new Crowd(3).spendExactly(others);

                    victim.thaw();
                    Figures.time("thaw, until all count together", () -> Cluster.awaitSettled(nodes));
                    finish("freeze", steady, greedy);
                    assertThat(steady.statuses("/few")).containsExactly(429);
                    assertThat(greedy.mostPassed("/few")).isLessThanOrEqualTo(FEW * (others.size() + 1L));
                    spentMeanwhile.assertBlocked(nodes);
                }
            }
            blocked.assertBlocked(nodes);
            new Crowd(4).spendExactly(nodes);
        }
    }

    @Test
    @Tag(Network.TAG)
    void theNetworkSplitsAndHeals() {
        try (Network network = new Network(3);
                Cluster cluster = new Cluster("partition", network.hosts())) {
            List<Node> nodes = cluster.startAll();
            List<Node> minority = List.of(Cluster.owningMostShards(nodes));
            List<Node> majority =
                    nodes.stream().filter(node -> !minority.contains(node)).toList();
            Crowd blocked = blockedOnEveryNode(nodes);
            Crowd spentInMinority = new Crowd(3);
            Crowd spentInMajority = new Crowd(4);
            Crowd resetInMajority = new Crowd(6, 1);
            try (Load steady = new Load(blocked, nodes, "/few", "/many")) {
                network.isolate(minority.get(0).host());
                try (Load greedy = new Load(new Crowd(2), nodes, "/few")) {
                    Figures.time("partition, until each side counts together", () -> {
                        Cluster.awaitSettled(majority);
                        Cluster.awaitSettled(minority);
                    });
                    greedy.awaitRounds(3 * FEW);
                    spentInMinority.post("/few", 4, minority);
                    spentInMinority.post("/few", 1, majority);
                    spentInMajority.post("/few", 1, minority);
                    spentInMajority.post("/few", 3, majority);
                    resetInMajority.spendExactly(minority).spendExactly(majority);
                    majority.get(0).control("reset/few/" + resetInMajority.address(0));
                    assertThat(resetInMajority.remaining("few", majority.get(1)))
                            .containsOnly((long) FEW);
                    assertThat(nodes)
                            .allMatch(node -> node.health("PeersMissing").equals("true"));

                    network.rejoin(minority.get(0).host());
                    Figures.time("healing, until all count together", () -> Cluster.awaitSettled(nodes));
                    finish("partition", steady, greedy);
                    Figures.print("partition, most passed of one blocked before", steady.mostPassed("/few"));
                    assertThat(steady.mostPassed("/few")).isLessThanOrEqualTo(FEW);
                    assertThat(steady.exchanges())
                            .filteredOn(each -> each.path().equals("/few") && majority.contains(each.node()))
                            .noneMatch(each -> each.passed());
                    assertThat(greedy.mostPassed("/few")).isLessThanOrEqualTo(FEW * (nodes.size() + 2L));
                }
            }
            // The member that merges brings its buckets after it has joined.
            Cluster.patiently()
                    .untilAsserted(() -> assertThat(spentInMinority.remaining("few", majority.get(0)))
                            .containsOnly(FEW - 4L));
            assertThat(spentInMajority.post("/few", FEW, nodes)).containsOnly(FEW - 3);
            resetInMajority.assertBlocked(nodes);
            Cluster.patiently()
                    .until(() -> nodes.stream()
                            .allMatch(node -> node.health("PeersMissing").equals("false")));
            blocked.assertBlocked(nodes);
            new Crowd(5).spendExactly(nodes);
        }
    }

    private static Crowd blockedOnEveryNode(List<Node> nodes) {
        // A JVM's first requests load classes, which on a slow machine can outlast the deadline.
        new Crowd(9).post("/many", nodes.size(), nodes);
        Cluster.awaitSettled(nodes);
        Crowd crowd = new Crowd(1).spendExactly(nodes);
        crowd.assertBlocked(nodes);
        return crowd;
    }

    private static void finish(String fault, Load steady, Load greedy) {
        steady.awaitRounds(10);
        steady.stop();
        greedy.stop();
        Figures.print(fault, steady + "; " + greedy);
        Figures.print(fault + ", most passed of an allowance of " + FEW, greedy.mostPassed("/few"));
        assertThat(steady.statuses("/many")).containsExactly(200);
        assertThat(steady.statuses("/few")).isSubsetOf(200, 429);
        assertThat(greedy.statuses("/few")).isSubsetOf(200, 429);
        assertThat(List.of(steady.slowest(), greedy.slowest())).allMatch(wait -> wait.compareTo(LONGEST_WAIT) < 0);
    }
}
