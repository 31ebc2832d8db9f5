package dev.weir.sample;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import dev.weir.sample.harness.ServerProcess;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleIT {
    @TempDir
    static Path directory;

    private static ServerProcess node;
    private static Call client;

    @BeforeAll
    static void start() throws Exception {
        node = ServerProcess.sample(directory);
        client = node.client();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @BeforeEach
    void refill() {
        assertThat(node.asOwner("POST", "refill", "").status()).isEqualTo(204);
    }

    @Test
    void theFourthQuickPostIsRefused() {
        DocumentedRefusal.assertFourthPostGetsIt(client);
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /f/contact, '\"form-1m\";q=5;w=60, \"form-10s\";q=3;w=10'",
        "POST, /f/feedback, '\"form\";q=20;w=60'",
        "POST, /f/signup, '\"form\";q=2;w=600'",
        "POST, /f/raffle, '\"form\";q=1;w=86400'",
        "GET, /f/contact/schema, '\"schema\";q=60;w=60'",
        "GET, /f/contact/frame, '\"frame\";q=60;w=60'",
        "GET, /api/v1/forms, '\"api\";q=100;w=60'"
    })
    void eachEndpointHasItsLimit(String method, String path, String policy) {
        Answer response = client.call(method, path).send();

        assertThat(response.status()).isEqualTo(200);
        assertThat(response.header("RateLimit-Policy")).startsWith(policy);
    }

    @Test
    void spellingsOfAFormShareItsAllowance() {
        assertThat(client.post("/f/raffle").status()).isEqualTo(200);
        assertThat(client.post("/f/RAFFLE").status()).isEqualTo(429);
    }

    @ParameterizedTest
    @CsvSource({"POST, /f/nothing", "POST, /f", "POST, /f/contact/schema", "GET, /f/schema", "GET, /f/nothing/frame"})
    void whatIsNoFormIsNotFound(String method, String path) {
        assertThat(client.call(method, path).statuses(5)).containsOnly(404);
    }

    @Test
    void theAnnotationLimitsEachKey() {
        for (int i = 0; i < 3; i++) {
            assertThat(search("one").body()).isEqualTo("[\"contact\"]");
        }
        assertThat(search("one").status()).isEqualTo(429);
        assertThat(search("two").status()).isEqualTo(200);
    }

    @Test
    void theExportsQuotaComesBackWithTheNextMonth() {
        Call export = client.get("/api/v1/export").with("X-API-Key: one");
        assertThat(export.statuses(6)).containsExactly(200, 200, 200, 200, 200, 429);

        Instant nextMonth =
                YearMonth.now(UTC).plusMonths(1).atDay(1).atStartOfDay().toInstant(UTC);
        assertThat(Instant.now().plusSeconds(export.send().retryAfter())).isCloseTo(nextMonth, within(1, MINUTES));
    }

    @Test
    void twoReportsRunAtOnce() {
        Call report = client.get("/api/v1/report").with("X-API-Key: one");

        assertThat(Parallel.run(3, number -> report.status())).containsExactlyInAnyOrder(200, 200, 429);
    }

    @Test
    void theTimelineIsTheDocumentedOne() {
        assertThat(passes("standard")).hasSize(14).startsWith(0, 1, 2, 4, 7, 12, 24, 36);
        assertThat(passes("relaxed")).hasSize(59);
        assertThat(passes("strict")).containsExactly(0, 1);
        assertThat(passes("strict")).as("a second run").containsExactly(0, 1);
    }

    @Test
    void settingsThatAreTooFastAreNotSaved() {
        Answer response = node.asOwner("PUT", "forms/signup", "custom 101/10s");

        assertThat(response.status()).isEqualTo(400);
        assertThat(response.body()).contains("101/10s is faster than the flood guard allows: at most 100/10s.");
        assertThat(node.asOwner("GET", "forms", "").body()).contains("strict").doesNotContain("101");
    }

    @Test
    void theOwnersApiNeedsTheToken() {
        assertThat(client.get("/api/owner/forms").status()).isEqualTo(401);
        assertThat(client.post("/api/owner/refill")
                        .with("Authorization: Bearer wrong")
                        .status())
                .isEqualTo(401);
        assertThat(client.call("PUT", "/api/owner/forms/signup")
                        .with("Content-Type: text/plain")
                        .body("relaxed")
                        .status())
                .isEqualTo(401);
    }

    @Test
    void theRightTokenIsNotCounted() {
        for (int i = 0; i < 15; i++) {
            assertThat(node.asOwner("GET", "forms", "").status()).isEqualTo(200);
        }
    }

    private static Answer search(String key) {
        return client.get("/api/v1/search?q=con").with("X-API-Key: " + key).send();
    }

    private static List<Integer> passes(String settings) {
        String body =
                client.get("/api/site/timeline?settings=" + settings).send().body();
        JsonArray waits = Json.createReader(new StringReader(body)).readArray();
        assertThat(waits).hasSize(120);
        return IntStream.range(0, 120)
                .filter(press -> waits.getInt(press) == 0)
                .boxed()
                .toList();
    }
}
