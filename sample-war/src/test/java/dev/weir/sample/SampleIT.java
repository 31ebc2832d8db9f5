package dev.weir.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sample.harness.ServerProcess;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import java.io.StringReader;
import java.net.http.HttpResponse;
import java.nio.file.Path;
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

    @BeforeAll
    static void start() throws Exception {
        node = ServerProcess.sample(directory);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @BeforeEach
    void refill() throws Exception {
        assertThat(node.asOwner("POST", "refill", "").statusCode()).isEqualTo(204);
    }

    @Test
    void theFourthQuickPostIsRefused() throws Exception {
        DocumentedRefusal.assertFourthPostGetsIt(node);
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
    void eachEndpointHasItsLimit(String method, String path, String policy) throws Exception {
        HttpResponse<String> response = node.send(method, path, "");

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.headers().firstValue("RateLimit-Policy").orElseThrow())
                .startsWith(policy);
    }

    @Test
    void spellingsOfAFormShareItsAllowance() throws Exception {
        assertThat(node.send("POST", "/f/raffle", "").statusCode()).isEqualTo(200);
        assertThat(node.send("POST", "/f/RAFFLE", "").statusCode()).isEqualTo(429);
    }

    @ParameterizedTest
    @CsvSource({"POST, /f/nothing", "POST, /f", "POST, /f/contact/schema", "GET, /f/schema", "GET, /f/nothing/frame"})
    void whatIsNoFormIsNotFound(String method, String path) throws Exception {
        for (int i = 0; i < 5; i++) {
            assertThat(node.send(method, path, "").statusCode()).isEqualTo(404);
        }
    }

    @Test
    void theAnnotationLimitsEachKey() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(search("one").body()).isEqualTo("[\"contact\"]");
        }
        assertThat(search("one").statusCode()).isEqualTo(429);
        assertThat(search("two").statusCode()).isEqualTo(200);
    }

    @Test
    void theTimelineIsTheDocumentedOne() throws Exception {
        assertThat(passes("standard")).hasSize(14).startsWith(0, 1, 2, 4, 7, 12, 24, 36);
        assertThat(passes("relaxed")).hasSize(59);
        assertThat(passes("strict")).containsExactly(0, 1);
        assertThat(passes("strict")).as("a second run").containsExactly(0, 1);
    }

    @Test
    void settingsThatAreTooFastAreNotSaved() throws Exception {
        HttpResponse<String> response = node.asOwner("PUT", "forms/signup", "custom 101/10s");

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains("101/10s is faster than the flood guard allows: at most 100/10s.");
        assertThat(node.asOwner("GET", "forms", "").body()).contains("strict").doesNotContain("101");
    }

    @Test
    void theOwnersApiNeedsTheToken() throws Exception {
        assertThat(node.send("GET", "/api/owner/forms", "").statusCode()).isEqualTo(401);
        assertThat(node.send("POST", "/api/owner/refill", "", "Authorization", "Bearer wrong")
                        .statusCode())
                .isEqualTo(401);
        assertThat(node.send("PUT", "/api/owner/forms/signup", "relaxed", "Content-Type", "text/plain")
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void theRightTokenIsNotCounted() throws Exception {
        for (int i = 0; i < 15; i++) {
            assertThat(node.asOwner("GET", "forms", "").statusCode()).isEqualTo(200);
        }
    }

    private static HttpResponse<String> search(String key) throws Exception {
        return node.send("GET", "/api/v1/search?q=con", "", "X-API-Key", key);
    }

    private static List<Integer> passes(String settings) throws Exception {
        String body =
                node.send("GET", "/api/site/timeline?settings=" + settings, "").body();
        JsonArray waits = Json.createReader(new StringReader(body)).readArray();
        assertThat(waits).hasSize(120);
        return IntStream.range(0, 120)
                .filter(press -> waits.getInt(press) == 0)
                .boxed()
                .toList();
    }
}
