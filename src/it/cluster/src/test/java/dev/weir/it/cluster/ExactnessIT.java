package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Node;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Two healthy nodes, and 64 concurrent clients. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExactnessIT {
    private static final int CAP = 40;

    /** Enough for the form's bucket to meet its visitors' on one shard, on one member, and on neither. */
    private static final int FORMS = 6;

    private final Cluster cluster = Cluster.onLoopback(
            "exactness", 2, LONG_DEADLINE, "-Dratelimit.cluster.shards=8", "-Dratelimit.forms.default=custom 2/1d");
    private List<Node> nodes;

    @BeforeAll
    void start() {
        nodes = cluster.startAll();
        assertThat(nodes).allMatch(node -> node.count("owned-shards") > 0);
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    @Test
    void eachVisitorGetsExactlyItsAllowance() {
        capForms(10_000);
        assertThat(new Crowd(1, 16).post("/f/contact", 64, nodes)).containsOnly(2);
    }

    @Test
    void aFormAdmitsExactlyItsCapAndChargesNobodyWhomItRefuses() {
        for (int form = 0; form < FORMS; form++) {
            String path = "/f/capped" + form;
            Crowd crowd = new Crowd(10 + form, 128);
            capForms(CAP);
            List<Integer> passed = crowd.post(path, 1, nodes);
            assertThat(passed).filteredOn(times -> times == 1).hasSize(CAP);

            capForms(10_000);
            assertThat(crowd.post(path, 3, nodes))
                    .isEqualTo(passed.stream().map(times -> 2 - times).toList());
        }
    }

    @Test
    void doubleClicksAgainstAFullCapCostNothing() {
        for (int form = 0; form < FORMS; form++) {
            String path = "/f/full" + form;
            capForms(1);
            assertThat(nodes.get(0).post(path, "192.0.2.7").status()).isEqualTo(200);
            Crowd crowd = new Crowd(20 + form);
            assertThat(crowd.post(path, 4, nodes)).containsOnly(0);

            capForms(10_000);
            assertThat(crowd.post(path, 3, nodes)).containsOnly(2);
        }
    }

    /** The guard lets ten a second through, and each of those has to be counted. */
    @Test
    void aFloodNearlyStopsReachingTheCluster() {
        Node node = nodes.get(0);
        Crowd.concurrently(1000, i -> node.post("/f/flooded", "192.0.2.66"));
        long before = node.count("health/StoreRoundTrips");
        long start = System.nanoTime();
        int requests = 3000;
        for (int i = 0; i < requests; i++) {
            assertThat(node.post("/f/flooded", "192.0.2.66").status()).isEqualTo(429);
        }
        long roundTrips = node.count("health/StoreRoundTrips") - before;
        double seconds = (System.nanoTime() - start) / 1e9;
        Figures.print("flood", "%d requests in %.1f s, %d round trips".formatted(requests, seconds, roundTrips));
        assertThat(roundTrips).isLessThan((long) (25 * (seconds + 1)));
    }

    /**
     * The other node has just learnt of the refusal, and would repeat it for 0.9 s if the reset did not reach it. One
     * visitor in time shows that, so a pause of the machine does no harm.
     */
    @Test
    void aResetEndsTheRefusalThatAnotherNodeRepeats() {
        Crowd crowd = new Crowd(30, 8);
        Node other = nodes.get(1);
        crowd.post("/few", FEW, nodes.subList(0, 1));

        List<Duration> untilPassed = IntStream.range(0, crowd.size())
                .mapToObj(crowd::address)
                .map(address -> Figures.took(() -> {
                    assertThat(other.post("/few", address).status()).isEqualTo(429);
                    nodes.get(0).control("reset/few/" + address);
                    Cluster.patiently().until(() -> other.post("/few", address).status() == 200);
                }))
                .toList();

        assertThat(Collections.min(untilPassed)).isLessThan(Duration.ofMillis(800));
        assertThat(crowd.post("/few", FEW, nodes)).containsOnly(FEW - 1);
    }

    /** A cap with new numbers starts full, and leaves the visitors' own buckets as they are. */
    private void capForms(int perDay) {
        nodes.forEach(node -> node.control("daily-form-cap/" + perDay));
    }
}
