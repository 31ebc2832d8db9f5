package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimitFilter;
import dev.weir.kit.Call;
import dev.weir.kit.JettyServer;
import jakarta.servlet.DispatcherType;
import java.util.EnumSet;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.junit.jupiter.api.Test;

/** Jetty's customizer takes the leftmost entry, which the client wrote, for the peer. */
class ForwardingServerTest {
    @Test
    void withTrustedProxiesANewLeftmostEntryBuysNothing() throws Exception {
        HttpConfiguration http = new HttpConfiguration();
        http.addCustomizer(new ForwardedRequestCustomizer());
        ServletContextHandler application = new ServletContextHandler();
        application.setInitParameter("ratelimit.trusted-proxies", "private");
        application.setInitParameter("ratelimit.rule.all.path", "/*");
        application.setInitParameter("ratelimit.rule.all.limit", "1/1h");
        application.addFilter(RateLimitFilter.class, "/*", EnumSet.of(DispatcherType.REQUEST));

        try (JettyServer server = JettyServer.speaking(new HttpConnectionFactory(http))) {
            Call call = Call.to(server.deploy(application).uri()).get("/absent");

            assertThat(Stream.of("192.0.2.1, 203.0.113.9", "192.0.2.2, 203.0.113.9", "192.0.2.2, 203.0.113.10")
                            .map(chain -> call.with("X-Forwarded-For: " + chain).status()))
                    .containsExactly(404, 429, 404);
        }
    }
}
