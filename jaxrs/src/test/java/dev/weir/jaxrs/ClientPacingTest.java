package dev.weir.jaxrs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.client.WebTarget;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.glassfish.jersey.message.GZipEncoder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class ClientPacingTest {
    private final Client client = ClientBuilder.newClient();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        client.close();
        server.stop(0);
    }

    private WebTarget refusing(int refusals, String retryAfter) {
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, refusals, retryAfter);
            }
        });
        return client.target("http://localhost:" + server.getAddress().getPort());
    }

    private void answer(HttpExchange exchange, int refusals, String retryAfter) throws IOException {
        boolean gzip = exchange.getRequestHeaders().containsKey("Content-Encoding");
        InputStream body = gzip ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody();
        received.add(String.join(
                " ",
                exchange.getRequestMethod(),
                exchange.getRequestHeaders().getFirst("Content-Type"),
                String.valueOf(exchange.getRequestHeaders().get("X-Token")),
                new String(body.readAllBytes(), UTF_8)));
        boolean refused = received.size() <= refusals;
        if (refused) {
            exchange.getResponseHeaders().set("Retry-After", retryAfter);
        }
        if (gzip) {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        exchange.sendResponseHeaders(refused ? 429 : 200, 0);
        try (OutputStream out = gzip ? new GZIPOutputStream(exchange.getResponseBody()) : exchange.getResponseBody()) {
            out.write(("answer " + received.size()).getBytes(UTF_8));
        }
    }

    @Test
    void repeatsARefusedCallAndReturnsOnlyTheLastResponse() {
        client.register(new ClientPacing());

        try (Response response = refusing(2, "0").request().get()) {
            assertThat(response.getStatus()).isEqualTo(200);
            assertThat(response.getHeaderString("Retry-After")).isNull();
            assertThat(response.readEntity(String.class)).isEqualTo("answer 3");
        }
    }

    @Test
    void aRepeatHasTheSameHeadersAndBody() {
        client.register(new ClientPacing()).register(GZipEncoder.class).register((ClientRequestFilter) request -> {
            request.getHeaders().add("X-Token", "secret");
            request.getHeaders().add("Content-Encoding", "gzip");
        });
        InputStream readableOnce = new ByteArrayInputStream("héllo".getBytes(UTF_8));

        assertThat(refusing(1, "0").request().put(Entity.text(readableOnce), String.class))
                .isEqualTo("answer 2");
        assertThat(received).containsExactly("PUT text/plain [secret] héllo", "PUT text/plain [secret] héllo");
    }

    @Test
    void worksOnOneTargetAndWithAsyncCalls() throws Exception {
        WebTarget target = refusing(1, "0").register(new ClientPacing());

        assertThat(target.request().async().post(Entity.text("a"), String.class).get())
                .isEqualTo("answer 2");
    }

    @Test
    void givesUpAfterItsRetries() {
        client.register(new ClientPacing().withRetries(3));

        try (Response response = refusing(99, "0").request().get()) {
            assertThat(response.getStatus()).isEqualTo(429);
            assertThat(response.readEntity(String.class)).isEqualTo("answer 4");
        }
    }

    @Test
    void doesNotRepeatABodyThatItCouldNotKeep() {
        client.register(new ClientPacing());

        try (Response response = refusing(1, "0").request().post(Entity.text("x".repeat(64 * 1024 + 1)))) {
            assertThat(response.getStatus()).isEqualTo(429);
            assertThat(received).hasSize(1);
        }
    }

    @Test
    void sendsNothingDuringARetryAfterThatIsTooLongToWaitFor() throws Exception {
        client.register(new ClientPacing());
        WebTarget target = refusing(1, "3600");

        assertThat(target.request().get().readEntity(String.class)).isEqualTo("answer 1");
        try (Response held = target.request().post(Entity.text("a"))) {
            assertThat(held.getStatus()).isEqualTo(429);
            assertThat(Long.parseLong(held.getHeaderString("Retry-After"))).isBetween(3500L, 3600L);
        }
        assertThat(target.request().async().get().get().getStatus()).isEqualTo(429);
        assertThat(received).hasSize(1);
    }

    @Test
    void anInterruptEndsAWait() {
        client.register(new ClientPacing().withRetries(0));
        WebTarget target = refusing(1, "25");
        target.request().get().close();

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> target.request().get()).hasRootCauseInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(received).hasSize(1);
    }

    @Test
    void rejectsSettingsOutOfRange() {
        assertThatThrownBy(() -> new ClientPacing().withRetries(-1)).hasMessageContaining("retries is -1");
        assertThatThrownBy(() -> new ClientPacing().withLongestWait(Duration.ofSeconds(-1)))
                .hasMessageContaining("longestWait is PT-1S");
    }
}
