package dev.weir.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.it.apps.varied.Answers;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** One application answers the same with no Weir and under a rule that is never exceeded, apart from our fields. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TransparencyContract {
    /** Each kind of rule watches another part of the request, and covers the directory of its name. */
    private static final List<String> RULES = List.of("rate", "places", "failures", "bytes");

    private static final String SETTINGS = """
            ratelimit.rule.places.concurrent = 100
            ratelimit.rule.failures.count = failures
            ratelimit.rule.bytes.cost = content-bytes
            """;
    private static final String WEB_XML = """
            <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
              <error-page><error-code>418</error-code><location>/sync/error-page</location></error-page>
              <error-page><error-code>500</error-code><location>/sync/error-page</location></error-page>
            </web-app>
            """;

    /** Paths, each with its status. */
    private static final String GETS = """
            sync/empty 204, sync/text 200, sync/locale 200, sync/printed 200, sync/cookies 200, sync/redirect 302,
            sync/redirect-after-body 302, sync/see-other 303, sync/moved-after-body 301, sync/redirect-withdrawn 200,
            sync/reset 200, sync/error 409, sync/error-with-page 418, sync/exception 500, sync/forward 200,
            sync/forward-to-redirect 302, sync/forward-to-file 200, sync/include 200, sync/trailers 200,
            sync/large 200, sync/sized-text 200, sync/streamed 200, sync/forward-to-supplied 200,
            sync/forward-to-async 200, async/dispatch-to-file 200, async/when-ready 200,
            async/dispatch 200, async/supplied 200, async/complete 200, async/redirect 302, async/identities 200,
            async/timeout 500, async/timeout-answered 200, file.txt 200, large.txt 200, missing.txt 404, docs/ 200""";

    private static final String PARTS = "--b\r\nContent-Disposition: form-data; name=\"name\"\r\n\r\nAda\r\n--b--\r\n";

    private App without;
    private App with;

    abstract Server server();

    @BeforeAll
    void deploy() throws IOException {
        War limited = war("varied-b").withWeir().withSettings(SETTINGS);
        for (String rule : RULES) {
            limited.withSettings(
                    "ratelimit.rule.%s.path = /%1$s/*\nratelimit.rule.%1$s.limit = 100000/1h".formatted(rule));
        }
        without = server().deploy(war("varied-a"));
        with = server().deploy(limited);
    }

    @AfterAll
    void undeploy() throws IOException {
        without.close();
        with.close();
    }

    @TestFactory
    Stream<DynamicTest> responsesAreEqual() {
        return Stream.of(GETS.split(",\\s+"))
                .map(row -> row.split(" "))
                .flatMap(row -> underEachRule(
                        row[0], root -> assertEqual(Integer.parseInt(row[1]), app -> app.get(root + row[0]))));
    }

    @TestFactory
    Stream<DynamicTest> partialAndConditionalResponsesAreEqual() {
        return underEachRule("file.txt", root -> {
            assertEqual(200, app -> app.call("HEAD", root + "file.txt"));
            assertEqual(206, app -> app.get(root + "large.txt").with("Range: bytes=5-9"));
            assertEqual(304, app -> {
                Call file = app.get(root + "file.txt");
                return file.with("If-Modified-Since: " + file.send().header("Last-Modified"));
            });
        });
    }

    @TestFactory
    Stream<DynamicTest> bodiesOfUnknownLengthArriveWhole() {
        return underEachRule("chunked", root -> {
            for (String path : List.of("sync/echo", "sync/echo-text", "async/echo")) {
                Answer echo =
                        assertEqual(200, app -> chunked(app.post(root + path), "text/plain;charset=UTF-8", "Grüße"));
                assertThat(echo.body()).isEqualTo("Grüße");
            }
            assertEqual(
                    200,
                    app -> chunked(app.post(root + "sync/parameter"), "application/x-www-form-urlencoded", "name=Ada"));
            assertEqual(200, app -> chunked(app.post(root + "sync/part"), "multipart/form-data; boundary=b", PARTS));
        });
    }

    @TestFactory
    Stream<DynamicTest> webSocketsWork() {
        return underEachRule(
                "socket",
                root -> assertThat(shout(with, root)).contains("101", "HI").isEqualTo(shout(without, root)));
    }

    private interface Question {
        Call to(Call application);
    }

    private Answer assertEqual(int status, Question question) {
        Answer expected = question.to(Call.to(without.uri(""))).send();
        Answer actual = question.to(Call.to(with.uri(""))).send();

        assertThat(expected.status()).isEqualTo(status);
        assertThat(lines(actual)).containsExactlyElementsOf(lines(expected));
        if (status / 100 == 3) {
            assertThat(actual.fields()).isEmpty();
        } else {
            assertThat(actual.header("RateLimit")).isNotEmpty();
        }
        return actual;
    }

    private static Stream<DynamicTest> underEachRule(String name, ThrowingConsumer<String> test) {
        return RULES.stream()
                .map(rule -> dynamicTest(rule + " " + name, () -> {
                    try {
                        test.accept("/" + rule + "/");
                    } catch (AssertionError e) {
                        throw new AssertionError(rule + " " + name + ": " + e.getMessage(), e);
                    }
                }));
    }

    /** All of a response, but for our fields and what differs between any two deployments. */
    private static List<String> lines(Answer answer) {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(answer.headers());
        List.of("RateLimit", "RateLimit-Policy", "Access-Control-Expose-Headers")
                .forEach(headers::remove);
        List.of("Date", "Last-Modified", "ETag").forEach(name -> headers.replace(name, List.of("some")));
        List<String> lines = new ArrayList<>(List.of(String.valueOf(answer.status())));
        headers.forEach((name, values) -> lines.add(name + ": " + values));
        String body = answer.body();
        lines.add(body.length() > 10_000 ? body.length() + " characters, " + body.hashCode() : body);
        lines.add(answer.trailers().toString());
        return lines.stream()
                .map(line -> line.replace("varied-b", "varied-a").replaceAll("JSESSIONID=[^;]+|@\\p{XDigit}+", "id"))
                .toList();
    }

    private static Call chunked(Call call, String type, String body) {
        return call.with("Content-Type: " + type, "Transfer-Encoding: chunked")
                .unmeasuredBody(Integer.toHexString(body.getBytes(UTF_8).length) + "\r\n" + body + "\r\n0\r\n\r\n");
    }

    /** The handshake's response, and the answer to one message. */
    private static List<String> shout(App app, String root) throws IOException {
        Call upgrade = Call.to(app.uri(root + "socket"))
                .with("Connection: Upgrade", "Upgrade: websocket")
                .with("Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==");
        try (Socket socket = upgrade.open()) {
            List<String> lines = new ArrayList<>(lines(Answer.readHead(socket)));
            // A final text frame of two bytes, masked with zeros.
            socket.getOutputStream().write(new byte[] {(byte) 0x81, (byte) 0x82, 0, 0, 0, 0, 'h', 'i'});
            lines.add(new String(socket.getInputStream().readNBytes(4), 2, 2, UTF_8));
            return lines;
        }
    }

    private static War war(String name) throws IOException {
        War war = new War(name).withPackageOf(Answers.class).withFile("WEB-INF/web.xml", WEB_XML);
        for (String rule : RULES) {
            war.withFile(rule + "/file.txt", "A file")
                    .withFile(rule + "/large.txt", "A large file. ".repeat(10_000))
                    .withFile(rule + "/docs/index.html", "<p>Welcome");
        }
        return war;
    }
}
