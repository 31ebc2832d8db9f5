package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.RateLimitFilter;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.JettyServer;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies that announce no length, under {@code cost = content-bytes}. */
class MeasuredBodyTest extends BothStoresTest {
    private static final String RULE = """
            ratelimit.rule.upload.path = /upload
            ratelimit.rule.upload.limit = 1000/1h
            ratelimit.rule.upload.cost = content-bytes
            """;
    private static final String FORM = "application/x-www-form-urlencoded;charset=UTF-8";

    private final AtomicInteger readWhole = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(strings = {"stream", "bytewise", "reader", "parameter", "listener"})
    void aBodyCostsItsBytesHoweverItIsRead(String way) throws Exception {
        Site site = reading(way, RULE);

        assertThat(chunked(site, FORM, "a=" + "x".repeat(296) + "é").status()).isEqualTo(200);

        await().until(() -> left(site) == 700);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parts", "parameter"})
    void partsCostAboutTheirBytes(String way) throws Exception {
        Site site = reading(way, RULE);
        String body = "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n" + "x".repeat(300) + "\r\n--b--\r\n";

        assertThat(chunked(site, "multipart/form-data; boundary=b", body).status())
                .isEqualTo(200);

        await().untilAsserted(() -> assertThat(1000 - left(site)).isBetween(300L, (long) body.length()));
    }

    @Test
    void whatIsNotReadCostsNothing() throws Exception {
        Site site = deploy(RULE);
        site.app = (request, response) -> request.getInputStream().readNBytes(10);

        assertThat(chunked(site, FORM, "x".repeat(5000)).status()).isEqualTo(200);

        await().until(() -> left(site) == 990);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream", "reader", "parameter", "listener", "catching"})
    void aBodyThatOutgrowsTheAllowanceIsCutOff(String way) throws Exception {
        Site site = reading(way, RULE);
        Call upload = chunked(site, FORM, "a=" + "x".repeat(598));
        assertThat(upload.status()).isEqualTo(200);
        await().until(() -> left(site) == 400);

        Answer answer = upload.send();

        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.retryAfter()).isPositive();
        assertThat(answer.body()).startsWith("{\"ok\":false").endsWith(answer.header("X-Request-Id") + "\"}");
        assertThat(readWhole).hasValue(1);
    }

    @Test
    void theRefusalDoesNotWaitForTheRestOfTheBody() throws Exception {
        Site site = reading("stream", RULE);
        Call endless =
                site.post("/upload").with("Transfer-Encoding: chunked").unmeasuredBody("fffff\r\n" + "x".repeat(2000));

        try (Socket socket = endless.open()) {
            Answer answer = Answer.readHead(socket);

            assertThat(answer.status()).isIn(413, 429);
            assertThat(answer.header("Connection")).isEqualTo("close");
        }
    }

    @Test
    void anHttp2DeleteWithNoLengthIsMeasuredToo() throws Exception {
        Site limits = deploy(RULE + "ratelimit.rule.upload.limit = 10000000/1h");
        Site site = new Site(limits.contextPath);
        site.app = (request, response) -> request.getInputStream().transferTo(OutputStream.nullOutputStream());
        HttpConfiguration http = new HttpConfiguration();
        try (JettyServer server =
                JettyServer.speaking(new HttpConnectionFactory(http), new HTTP2CServerConnectionFactory(http))) {
            site.deploy(server, new FilterHolder(new RateLimitFilter(limits.limiter())), context -> {});
            HttpClient client = HttpClient.newHttpClient();
            HttpRequest.Builder upload = HttpRequest.newBuilder(server.uri().resolve(site.contextPath + "/upload"));
            // This one upgrades the connection.
            client.send(upload.build(), BodyHandlers.discarding());

            HttpResponse<Void> response = client.send(
                    upload.method(
                                    "DELETE",
                                    BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[4_000_000])))
                            .build(),
                    BodyHandlers.discarding());

            assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
            assertThat(response.statusCode()).isEqualTo(200);
            await().until(() -> site.limiter().peek("upload", "127.0.0.1").remaining() == 6_000_000);
        }
    }

    private Site reading(String way, String settings) throws Exception {
        Site site = deploy(settings);
        site.app = (request, response) -> {
            switch (way) {
                case "stream" -> request.getInputStream().readAllBytes();
                case "bytewise" -> {
                    while (request.getInputStream().read() >= 0) {
                        // Only its size matters.
                    }
                }
                case "reader" -> request.getReader().transferTo(Writer.nullWriter());
                case "parameter" -> request.getParameter("a");
                case "parts" -> request.getParts();
                case "catching" -> {
                    try {
                        request.getInputStream().readAllBytes();
                    } catch (RuntimeException e) {
                        response.getWriter().print("Bad body");
                        response.sendError(400);
                        return;
                    }
                }
                default -> {
                    AsyncContext async = request.startAsync();
                    ServletInputStream in = async.getRequest().getInputStream();
                    in.setReadListener(new Drain(async, in, readWhole));
                    return;
                }
            }
            readWhole.incrementAndGet();
        };
        return site;
    }

    private static Call chunked(Site site, String type, String body) {
        int length = body.getBytes(StandardCharsets.UTF_8).length;
        return site.post("/upload?b=c")
                .with("Content-Type: " + type, "Transfer-Encoding: chunked")
                .unmeasuredBody(Integer.toHexString(length) + "\r\n" + body + "\r\n0\r\n\r\n");
    }

    private static long left(Site site) {
        return site.limiter().peek("upload", Site.CLIENT).remaining();
    }

    private record Drain(AsyncContext async, ServletInputStream in, AtomicInteger readWhole) implements ReadListener {
        @Override
        public void onDataAvailable() throws IOException {
            while (in.isReady() && in.read(new byte[64]) >= 0) {
                // Only its size matters.
            }
        }

        @Override
        public void onAllDataRead() {
            readWhole.incrementAndGet();
            async.complete();
        }

        @Override
        public void onError(Throwable failure) {
            ((HttpServletResponse) async.getResponse()).setStatus(400);
        }
    }
}
