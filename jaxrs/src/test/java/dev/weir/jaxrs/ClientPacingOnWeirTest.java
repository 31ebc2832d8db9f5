package dev.weir.jaxrs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimitFilter;
import dev.weir.kit.JettyServer;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A paced client that never repeats a call, against the filter's own fields. */
@Timeout(60)
class ClientPacingOnWeirTest {
    private static JettyServer server;

    @BeforeAll
    static void start() throws Exception {
        ServletContextHandler application = new ServletContextHandler();
        rule(application, "bytes", "limit=300000/6s", "cost=content-bytes");
        rule(application, "stream", "limit=200000/1s", "cost=content-bytes");
        rule(application, "costly", "limit=100/2s", "cost=25");
        application.addFilter(RateLimitFilter.class, "/*", EnumSet.of(DispatcherType.REQUEST));
        application.addServlet(new Sink(), "/*");
        server = JettyServer.start().deploy(application);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void uploadsWaitForTheirBytes() {
        assertThat(post(6, "bytes", () -> new byte[90_000])).containsOnly(200);
    }

    @Test
    void aBodyOfUnknownSizeIsTakenToBeLikeTheLast() {
        assertThat(post(4, "stream", () -> new ByteArrayInputStream(new byte[90_000])))
                .containsOnly(200);
    }

    @Test
    void aCostThatTheFieldsDoNotStateIsLearned() {
        assertThat(post(8, "costly", () -> "")).containsOnly(200);
    }

    private static void rule(ServletContextHandler application, String name, String... options) {
        application.setInitParameter("ratelimit.rule." + name + ".path", "/" + name);
        for (String option : options) {
            String[] nameAndValue = option.split("=", 2);
            application.setInitParameter("ratelimit.rule." + name + "." + nameAndValue[0], nameAndValue[1]);
        }
    }

    private static List<Integer> post(int calls, String path, Supplier<Object> body) {
        try (Client client = ClientBuilder.newClient().register(new ClientPacing().withRetries(0))) {
            return Stream.generate(() -> {
                        try (Response response = client.target(server.uri())
                                .path(path)
                                .request()
                                .post(Entity.entity(body.get(), MediaType.APPLICATION_OCTET_STREAM))) {
                            return response.getStatus();
                        }
                    })
                    .limit(calls)
                    .toList();
        }
    }

    private static final class Sink extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
            request.getInputStream().readAllBytes();
        }
    }
}
