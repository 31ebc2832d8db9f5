package dev.weir.jaxrs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.kit.Call;
import dev.weir.kit.JettyServer;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.servlet.ServletContainer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jersey in an embedded container, which runs no initializers and so has not been given the filter. */
class WithoutTheFilterTest {
    public static class Resources extends ResourceConfig {
        public Resources() {
            super(WithoutServletsTest.Free.class);
        }
    }

    /** A servlet that starts at its first request is too late to add the filter. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pathsAreLimitedAndTheLimiterStopsWithTheApplication(boolean startsWithTheServer) throws Exception {
        ServletContextHandler context = new ServletContextHandler("/shop");
        context.setInitParameter("ratelimit.rule.free.path", "/rest/free");
        context.setInitParameter("ratelimit.rule.free.limit", "2/1h");
        ServletHolder jersey = context.addServlet(ServletContainer.class, "/rest/*");
        jersey.setInitParameter("jakarta.ws.rs.Application", Resources.class.getName());
        if (startsWithTheServer) {
            jersey.setInitOrder(1);
        }
        RateLimiter limiter;

        try (JettyServer server = JettyServer.start().deploy(context)) {
            Call free = Call.to(server.port()).get("/shop/rest/free");
            assertThat(free.send().headers().get("RateLimit")).containsExactly("\"free\";r=1;t=1800");
            assertThat(free.statuses(2)).containsExactly(200, 429);
            limiter = RateLimitFilter.limiter(context.getServletContext());
        }

        assertThatThrownBy(() -> limiter.check("free", "ann")).isInstanceOf(IllegalStateException.class);
    }
}
