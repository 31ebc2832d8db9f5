package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimitFilter;
import dev.weir.kit.Call;
import dev.weir.kit.JettyServer;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.junit.jupiter.api.Test;
import org.springframework.web.filter.ForwardedHeaderFilter;

/** Something before the filter has put the leftmost forwarded address, which the client chooses, in the peer's place. */
class ServerPeerTest extends HttpTest {
    private static final String RULE = """
            ratelimit.trusted-proxies = 127.0.0.1
            ratelimit.rule.data.path = /data
            ratelimit.rule.data.limit = 1/1m
            """;

    @Test
    void underJettysCustomizer() throws Exception {
        Site limits = deploy(RULE);
        Site site = new Site(limits.contextPath);
        HttpConfiguration http = new HttpConfiguration();
        http.addCustomizer(new ForwardedRequestCustomizer());

        try (JettyServer server = JettyServer.speaking(new HttpConnectionFactory(http))) {
            site.deploy(server, new FilterHolder(new RateLimitFilter(limits.limiter())), context -> {});

            assertOnlyTheProxysEntryCounts(Call.to(server.uri()).get(site.contextPath + "/data"));
        }
    }

    @Test
    void underSpringsFilter() throws Exception {
        Site site = deploy(RULE);
        site.inFront = new ForwardedHeaderFilter();

        assertOnlyTheProxysEntryCounts(site.get("/data").from("127.0.0.1"));
    }

    private static void assertOnlyTheProxysEntryCounts(Call call) {
        assertThat(Stream.of("192.0.2.1, 203.0.113.1", "192.0.2.2, 203.0.113.1", "192.0.2.2, 203.0.113.2")
                        .map(chain -> call.forwardedFor(chain).status()))
                .containsExactly(200, 429, 200);
    }
}
