package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.it.apps.outcomes.Outcomes;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each server tells of a request's path, body and end in its own way, and rules see the same on all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EndingContract {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String SETTINGS = """
            ratelimit.rule.failures.path = /failures/*
            ratelimit.rule.failures.limit = 2/1d
            ratelimit.rule.failures.key = header:X-Client
            ratelimit.rule.failures.count = failures
            ratelimit.rule.status.path = /status/*
            ratelimit.rule.status.limit = 2/1d
            ratelimit.rule.status.key = header:X-Client
            ratelimit.rule.status.count = failures
            ratelimit.rule.status.failure-statuses = 401
            ratelimit.rule.places.path = /places/*
            ratelimit.rule.places.concurrent = 1
            ratelimit.rule.places.key = header:X-Client
            ratelimit.rule.bytes.path = /bytes/*
            ratelimit.rule.bytes.limit = 1000/1d
            ratelimit.rule.bytes.key = header:X-Client
            ratelimit.rule.bytes.cost = content-bytes
            ratelimit.rule.welcome.path = /, /login, /help/index.html
            ratelimit.rule.welcome.limit = 1/1d
            ratelimit.rule.welcome.key = header:X-Client
            """;
    private static final String WEB_XML = """
            <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
              <welcome-file-list><welcome-file>start.html</welcome-file><welcome-file>index.html</welcome-file></welcome-file-list>
              <error-page>
                <exception-type>java.lang.SecurityException</exception-type>
                <location>/page/unauthorized</location>
              </error-page>
            </web-app>
            """;

    private App app;

    abstract Server server();

    @BeforeAll
    void deploy() throws IOException {
        app = server().deploy(new War("outcomes")
                .withPackageOf(Outcomes.class)
                .withWeir()
                .withSettings(SETTINGS)
                .withFile("WEB-INF/web.xml", WEB_XML)
                .withFile("start.html", "<p>Start")
                .withFile("help/index.html", "<p>Help")
                .withFile("login/start.html", "<p>Sign in"));
    }

    @AfterAll
    void undeploy() throws IOException {
        app.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/login/", "/login/;a=b", "/%6Cogin/", "/help/"})
    void aRuleCoversADirectoryThatAWelcomeFileServes(String path) {
        assertThat(newClient().get(path).statuses(2))
                .satisfiesExactly(
                        first -> assertThat(first).isNotEqualTo(429),
                        second -> assertThat(second).isEqualTo(429));
    }

    @ParameterizedTest
    @CsvSource({
        "/failures/ok, 4",
        "/failures/async-ok, 4",
        "/failures/async-dispatch, 4",
        "/failures/unauthorized, 2",
        "/failures/redirect, 2",
        "/failures/error, 2",
        "/failures/exception, 2",
        "/failures/exception-with-page, 2",
        "/failures/async-timeout, 2",
        "/failures/async-exception, 2",
        "/status/exception-with-page, 2",
        "/status/error, 4",
        "/status/exception, 4",
        "/status/async-timeout, 4"
    })
    void onlyFailuresCount(String path, int passes) {
        assertThat(newClient().post(path).passesOf(4)).isEqualTo(passes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ok", "redirect", "error", "exception", "exception-with-page", "async-ok", "async-dispatch"})
    void theNextRequestFindsThePlaceFree(String ending) {
        assertThat(newClient().post("/places/" + ending).statuses(5)).doesNotContain(429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"async-timeout", "async-exception"})
    void aFailedAsynchronousRequestFreesItsPlace(String ending) {
        Call client = newClient();

        assertThat(client.post("/places/" + ending).status()).isNotEqualTo(429);

        awaitPlace(client);
    }

    @Test
    void aStreamHoldsItsPlaceUntilTheClientHangsUp() throws IOException {
        Call client = newClient();

        try (Socket socket = client.get("/places/endless").open()) {
            assertThat(Answer.readHead(socket).status()).isEqualTo(200);
            assertThat(client.get("/places/ok").status()).isEqualTo(429);
        }

        awaitPlace(client);
    }

    @Test
    void hangingUpOnASuccessIsNoFailure() {
        Call download = newClient().get("/failures/endless");

        for (int i = 0; i < 3; i++) {
            await().atMost(PATIENCE).until(() -> download.sendForHead().status() == 200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream", "reader", "listener", "parts"})
    void aBodyCostsWhatIsReadAndIsCutOffAtTheQuota(String way) {
        Call client = newClient();
        String body = "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n" + "x".repeat(350) + "\r\n--b--\r\n";
        Call upload = client.post("/bytes/" + way)
                .with("Content-Type: multipart/form-data; boundary=b", "Transfer-Encoding: chunked")
                .unmeasuredBody(Integer.toHexString(body.length()) + "\r\n" + body + "\r\n0\r\n\r\n");
        assertThat(upload.statuses(2)).containsOnly(200);

        Answer refusal = upload.send();

        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.body()).startsWith("{\"ok\":false").endsWith("\"}");
    }

    private Call newClient() {
        return Call.to(app.uri("")).with("X-Client: " + UUID.randomUUID());
    }

    private static void awaitPlace(Call client) {
        await().atMost(PATIENCE).until(() -> client.get("/places/ok").status() == 204);
    }
}
