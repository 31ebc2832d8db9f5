package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.FEW;
import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static dev.weir.it.cluster.harness.Cluster.MANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimiter;
import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Figures;
import dev.weir.it.cluster.harness.Host;
import dev.weir.it.cluster.harness.Load;
import dev.weir.it.cluster.harness.Node;
import dev.weir.it.cluster.server.ServerMain;
import dev.weir.jaxrs.RateLimited;
import dev.weir.kit.Answer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A cluster of the last release, with its default of four shards, becomes one of this build, a node at a time. */
class UpgradeIT {
    private static final Path RELEASED = Path.of("..", "released", "target");

    /** Each kind of bucket by a path that is charged to it, and what it allows. */
    private static final Map<String, Integer> ALLOWANCES = Map.of(
            "/few", FEW,
            "/f/contact", 3,
            "/v1/keyed", 3,
            "/tries?fail", 3,
            "/tenants/acme/orders", 3,
            "/rest/reports/class", 3,
            "/rest/reports/method", 3,
            "/rest/reports/repeated", 3,
            "/rest/reports/named", 3);

    private static final List<String> BANNING = List.of("/banning", "/guarded?fail");

    /** Enough that each shard's table is stored with its seed, which the release has to pass over. */
    private static final String CROWDED = "fill/crowded/0/20000";

    private static final String[] OPTIONS = {
        LONG_DEADLINE,
        "-D" + ServerMain.REST + "=true",
        "-Dratelimit.forms.default=custom 3/1d",
        "-Dratelimit.forms.whole-form=100/1d",
        "-Dratelimit.rule.crowded.limit=1/1d",
        "-Dratelimit.api.path=/v1/*",
        "-Dratelimit.api.limit=3/1d",
        "-Dratelimit.rule.tries.path=/tries",
        "-Dratelimit.rule.tries.limit=3/1d",
        "-Dratelimit.rule.tries.count=failures",
        "-Dratelimit.rule.tenant.path=/tenants/{id}/orders",
        "-Dratelimit.rule.tenant.limit=3/1d, 100/30d",
        "-Dratelimit.rule.tenant.key=path:id+ip",
        "-Dratelimit.rule.banning.path=/banning",
        "-Dratelimit.rule.banning.limit=1/10m",
        "-Dratelimit.rule.banning.ban=12h",
        "-Dratelimit.rule.guarded.path=/guarded",
        "-Dratelimit.rule.guarded.limit=1/10m",
        "-Dratelimit.rule.guarded.count=failures",
        "-Dratelimit.rule.guarded.ban=12h"
    };

    private final List<Crowd> earlier = new ArrayList<>();

    @Test
    void noRequestFailsAndNothingThatWasSpentComesBack() {
        try (Cluster cluster = Cluster.onLoopback("upgrade", 3, OPTIONS)) {
            List<Node> nodes = new ArrayList<>();
            cluster.hosts().forEach(host -> nodes.add(cluster.launch(released(host))));
            nodes.forEach(Node::awaitServing);
            Cluster.awaitSettled(nodes);
            Crowd steady = new Crowd(1, 16).spendExactly(nodes);
            steady.post("/login?fail", 2, nodes);
            assertThat(new Crowd(2, 100).post("/f/full", 1, nodes)).containsOnly(1);
            assertThat(nodes.get(0).count(CROWDED)).isEqualTo(20_000);
            spendMore(nodes);

            try (Load load = new Load(steady, nodes, "/few", "/many", "/login")) {
                for (int i = 0; i < nodes.size(); i++) {
                    load.avoid(nodes.get(i));
                    nodes.get(i).stop();
                    nodes.set(i, cluster.launch(i).awaitServing());
                    load.route(nodes);
                    Cluster.awaitSettled(nodes);
                    spendMore(nodes);
                    assertThat(nodes.get(i).count(CROWDED)).isZero();
                    load.awaitRounds(6);
                }
                load.stop();

                Figures.print("upgrade", load);
                assertThat(load.statuses("/few")).containsExactly(429);
                assertThat(load.statuses("/login")).containsExactly(200);
                load.assertChargedOnce(nodes.get(0));
            }
            Cluster.patiently()
                    .untilAsserted(() ->
                            assertThat(steady.remaining("login", nodes.get(0))).containsOnly(MANY - 2L));
            assertThat(new Crowd(3, 3).post("/f/full", 1, nodes)).containsOnly(0);
            assertThat(nodes).allSatisfy(node -> assertThat(node.outages()).isEmpty());
        }
    }

    /** The last crowd gets the rest of each allowance, those before it get nothing, and a new one starts on its own. */
    private void spendMore(List<Node> nodes) {
        for (Crowd crowd : earlier) {
            boolean last = crowd.equals(earlier.get(earlier.size() - 1));
            ALLOWANCES.forEach((path, allowance) -> assertThat(crowd.post(path, 2 * nodes.size(), nodes))
                    .as("%s for %s", path, crowd)
                    .containsOnly(last ? allowance - 1 : 0));
            assertBanned(crowd, nodes);
        }
        Crowd fresh = new Crowd(10 + earlier.size(), 2 * nodes.size());
        for (int visitor = 0; visitor < fresh.size(); visitor++) {
            Node node = nodes.get(visitor % nodes.size());
            String address = fresh.address(visitor);
            ALLOWANCES
                    .keySet()
                    .forEach(path ->
                            assertThat(node.post(path, address).status()).isIn(200, 401));
            BANNING.forEach(path -> Cluster.patiently().until(() -> isBan(node.post(path, address))));
        }
        assertBanned(fresh, nodes);
        earlier.add(fresh);
    }

    private static void assertBanned(Crowd crowd, List<Node> nodes) {
        for (String path : BANNING) {
            assertThat(Crowd.concurrently(
                            crowd.size() * nodes.size(),
                            i -> nodes.get(i % nodes.size()).post(path, crowd.address(i / nodes.size()))))
                    .as("%s for %s", path, crowd)
                    .allMatch(UpgradeIT::isBan);
        }
    }

    /** The limit alone would ask for ten minutes at most. */
    private static boolean isBan(Answer answer) {
        return answer.status() == 429
                && answer.retryAfter() > Duration.ofHours(11).toSeconds();
    }

    private static Host released(Host host) {
        return host.with(RELEASED.resolve("weir-filter.jar"), RateLimiter.class)
                .with(RELEASED.resolve("weir-jaxrs.jar"), RateLimited.class);
    }
}
