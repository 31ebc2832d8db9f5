package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;
import static org.awaitility.Awaitility.await;

import dev.weir.it.apps.described.Library;
import dev.weir.it.apps.polished.Museum;
import dev.weir.it.apps.probe.ProbeServlet;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** What a server with MicroProfile Health, Metrics and OpenAPI shows of Weir. */
abstract class MicroProfileContract {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    abstract Server server();

    @Test
    void limitedOperationsOfAnApplicationWithoutBeansHaveThe429() throws IOException {
        War war = library().withFile("WEB-INF/beans.xml", "<beans bean-discovery-mode=\"none\"/>");
        try (App app = server().deploy(war)) {
            Object paths = at(read(app, "/openapi"), "paths");
            Answer refusal = Stream.generate(app.call().post("/library/books")::send)
                    .limit(3)
                    .toList()
                    .get(2);

            assertThat(with429(paths))
                    .containsExactlyInAnyOrder(
                            "post /library/books",
                            "delete /library/books",
                            "get /library/books/{year: \\d{4}}",
                            "post /library/loans/{id}",
                            "get /library/vault");
            Object own = at(paths, "/library/books", "delete", "responses", "429");
            assertThat(own).isEqualTo(Map.of("description", "Our own words"));
            Map<String, Object> headers = at(paths, "/library/books", "post", "responses", "429", "headers");
            assertThat(headers).containsOnlyKeys("Retry-After", "X-Request-Id", "RateLimit", "RateLimit-Policy");
            assertThat(headers.keySet()).map(refusal::header).doesNotContainNull();
            assertThat(headers.get("Retry-After").toString()).contains("integer");
            assertThat(root(app).get("/health").status()).isEqualTo(200);
            assertThat(app.log()).doesNotContain("SEVERE", "Exception");
        }
    }

    @Test
    void twoApplicationsAreToldApartAndUndeployingRemovesEverything() throws IOException {
        try (App probe = server().deploy(new War("watcher").withPackageOf(ProbeServlet.class))) {
            List<String> loadersBefore = ServerContract.loaders(probe);
            try (App library = server().deploy(library().withCdi())) {
                try (App museum = server().deploy(museum())) {
                    assertThat(library.call().post("/library/books").statuses(3))
                            .containsExactly(204, 204, 429);
                    assertThat(museum.call().get("/museum/tickets").statuses(4)).containsExactly(200, 429, 429, 429);
                    assertThat(museum.call().post("/museum/tickets/rules").status())
                            .isEqualTo(204);

                    assertThat(checks(probe)).containsOnlyKeys("doors", "weir/library", "weir/museum");
                    assertThat(figure(probe, "weir_decisions_total", "/library", "adding", "limited"))
                            .isEqualTo(1);
                    assertThat(figure(probe, "weir_decisions_total", "/museum", "adding", "limited"))
                            .isEqualTo(3);
                    assertThat(figure(probe, "weir_decisions_total", "/museum", "later", "allowed"))
                            .isEqualTo(1);
                    Object paths = at(read(probe, "/openapi"), "paths");
                    assertThat(with429(paths))
                            .contains("post /library/books", "get /museum/tickets")
                            .hasSize(6);
                    Map<String, Object> buying = at(paths, "/museum/tickets", "get");
                    assertThat(buying)
                            .containsEntry("summary", "Polished")
                            .containsEntry("description", "Refusal seen: true");
                    Map<String, Object> headers = at(buying, "responses", "429", "headers");
                    assertThat(headers).containsKey("X-RateLimit-Reset").doesNotContainKey("RateLimit");
                    assertThat(paths.toString()).contains("/library/").containsOnlyOnce("Refusal seen");
                }
                assertThat(checks(probe)).containsOnlyKeys("weir/library");
                assertThat(metrics(probe)).contains("\"/library\"").doesNotContain("museum");
            }
            assertThat(checks(probe)).isEmpty();
            assertThat(metrics(probe)).doesNotContain("weir_");
            assertThat(root(probe).get("/openapi").send().body()).doesNotContain("429");
            await().atMost(PATIENCE)
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() ->
                            assertThat(ServerContract.loaders(probe)).hasSizeLessThanOrEqualTo(loadersBefore.size()));
        }
    }

    @Test
    void anApplicationOfServletsStaysUpWhileAPeerIsMissing() throws IOException {
        int port = Ports.free();
        War war = Wars.limitedPages("lonely").withCdi().withSettings(Wars.member(port, port, Ports.free()));
        try (App app = server().deploy(war)) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(checks(app).get("weir/lonely"))
                            .asInstanceOf(MAP)
                            .containsEntry("degraded", "true")
                            .containsEntry("peersMissing", "true")
                            .containsEntry("members", "1")
                            .containsEntry("databaseDown", "false"));

            assertThat(root(app).get("/health/ready").status()).isEqualTo(200);
            assertThat(figure(app, "weir_store_degraded", "/lonely")).isEqualTo(1);
            assertThat(figure(app, "weir_database_down", "/lonely")).isZero();
        }
    }

    private static War library() throws IOException {
        return new War("library").withWeir().withPackageOf(Library.class).withSettings("""
                ratelimit.rule.loans.path = /library/loans/*
                ratelimit.rule.loans.methods = POST
                ratelimit.rule.loans.limit = 2/1h
                """);
    }

    private static War museum() throws IOException {
        return new War("museum")
                .withWeir()
                .withCdi()
                .withPackageOf(Museum.class)
                .withFile(
                        "WEB-INF/classes/META-INF/microprofile-config.properties",
                        "mp.openapi.filter = " + Museum.Polish.class.getName())
                .withSettings("""
                        ratelimit.headers = x-ratelimit
                        ratelimit.rule.adding.path = /museum/tickets
                        ratelimit.rule.adding.limit = 1/1h
                        """);
    }

    private static List<String> with429(Object paths) {
        List<String> found = new ArrayList<>();
        Map<String, Map<String, Object>> items = at(paths);
        items.forEach((path, item) -> item.forEach((method, operation) -> {
            if (operation instanceof Map<?, ?> && at(operation, "responses", "429") != null) {
                found.add(method + " " + path);
            }
        }));
        return found;
    }

    /** The data of each check, by its name. */
    private static Map<String, Object> checks(App any) {
        Object health = read(any, "/health/ready");
        assertThat(health).asInstanceOf(MAP).containsEntry("status", "UP");
        List<Object> listed = at(health, "checks");
        Map<String, Object> checks = new TreeMap<>();
        listed.forEach(check -> checks.put(at(check, "name"), at(check, "data")));
        return checks;
    }

    private static double figure(App any, String name, String... tagValues) {
        List<String> lines = metrics(any)
                .lines()
                .filter(line -> line.startsWith(name + "{")
                        && Stream.of(tagValues).allMatch(value -> line.contains("=\"" + value + "\"")))
                .toList();
        assertThat(lines).hasSize(1);
        return Double.parseDouble(lines.get(0).replaceFirst(".* ", ""));
    }

    /** Asked for all scopes, Payara 6 writes each of them once for every application. */
    private static String metrics(App any) {
        return root(any)
                .get("/metrics?scope=application")
                .with("Accept: text/plain")
                .send()
                .body();
    }

    private static Object read(App any, String path) {
        return new Yaml().load(root(any).get(path).send().body());
    }

    private static Call root(App any) {
        return Call.to(any.uri("").getPort());
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T at(Object tree, String... keys) {
        Object node = tree;
        for (String key : keys) {
            node = ((Map<String, Object>) node).get(key);
        }
        return (T) node;
    }
}
