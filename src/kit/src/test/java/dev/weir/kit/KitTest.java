package dev.weir.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Phaser;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KitTest {
    @Test
    void aCallArrivesAsItIsSpelledAndAChunkedAnswerIsJoined() throws Exception {
        ServletContextHandler shop = new ServletContextHandler("/shop");
        shop.addServlet(new Echo(), "/*");
        try (JettyServer server = JettyServer.lax().deploy(shop)) {
            Call client = Call.to(URI.create(server.uri() + "/shop/")).from("192.0.2.1");

            Answer answer = client.post("//%61").body("천천히").send();

            assertThat(answer.header("transfer-encoding")).isEqualTo("chunked");
            assertThat(answer.body()).isEqualTo("192.0.2.1 /shop//%61 천천히");
            assertThat(answer.trailers()).containsEntry("X-Sum", List.of("7"));
            server.undeploy(shop);
            assertThat(client.status()).isEqualTo(404);
        }
    }

    @Test
    void aMalformedQuotaFieldFailsWhicheverTestReadsIt() {
        assertThatThrownBy(() -> new Answer(200, Map.of("RateLimit", List.of("\"a\"; r=1")), "", Map.of()))
                .hasMessageContaining("canonical");
    }

    @Test
    void parallelTasksAreAllUnderWayAtOnce() {
        Phaser all = new Phaser(8);

        assertThat(Parallel.run(8, number -> all.arriveAndAwaitAdvance() + number))
                .containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
    }

    @Test
    void aChildIsHeardAndOneThatEndsTooSoonShowsItsLog(@TempDir Path directory) {
        ProcessBuilder command = new ProcessBuilder("sh", "-c", "echo port 80; read line; echo gone; exit 3");
        try (Child child = Child.start(command, directory.resolve("child.log"))) {
            assertThat(child.awaitLine("port (\\d+)")).isEqualTo("80");
            child.pause();
            child.resume();

            assertThat(child.endInput()).isEqualTo(3);
            assertThatThrownBy(() -> child.awaitLine("ready")).hasMessageContaining("gone");
        }
    }

    @SuppressWarnings("serial") // Never serialized.
    private static final class Echo extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setTrailerFields(() -> Map.of("X-Sum", "7"));
            response.getOutputStream().print(request.getRemoteAddr() + " " + request.getRequestURI() + " ");
            response.flushBuffer();
            request.getInputStream().transferTo(response.getOutputStream());
        }
    }
}
