package dev.weir.http;

import dev.weir.ManualClock;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.testing.Members;
import dev.weir.testing.Stores;
import java.io.StringReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test sites of its own on the shared servers, a clock that stands still, and the log. */
abstract class HttpTest {
    final ManualClock clock = new ManualClock();
    final Log log = new Log();

    private final List<Site> sites = new ArrayList<>();
    private final List<RateLimiter> limiters = new ArrayList<>();
    private Servers servers;

    @RegisterExtension
    final BeforeEachCallback findServers = context -> servers = context.getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Servers.class, type -> new Servers(), Servers.class);

    Stores store() {
        return Stores.IN_PROCESS;
    }

    final Site deploy(String properties) throws Exception {
        return deploy(properties, builder -> {});
    }

    /** The code runs once for each node. */
    final Site deploy(String properties, Consumer<RateLimiterBuilder> code) throws Exception {
        return deploy(properties, code, context -> {});
    }

    final Site deploy(String properties, Consumer<RateLimiterBuilder> code, Consumer<ServletContextHandler> setUp)
            throws Exception {
        Properties keys = new Properties();
        keys.load(new StringReader(properties));
        Site site = newSite();
        for (int i = 0; i < (store() == Stores.CLUSTER ? 2 : 1); i++) {
            // A loaded machine must not look like an outage.
            RateLimiterBuilder builder = RateLimiter.builder()
                    .clock(clock)
                    .set("ratelimit.namespace", site.contextPath)
                    .set("ratelimit.store.timeout", "30s");
            keys.stringPropertyNames().forEach(key -> builder.set(key, keys.getProperty(key)));
            if (store() == Stores.CLUSTER) {
                builder.hazelcast(Members.shared().get(i));
            }
            code.accept(builder);
            RateLimiter limiter = builder.build();
            limiters.add(limiter);
            site.deploy(servers.node(i), new FilterHolder(new RateLimitFilter(limiter)), setUp);
        }
        return site;
    }

    /** Declares the filter as web.xml would, so that it finds its configuration by itself. */
    final Site deployDeclared(Consumer<ServletContextHandler> setUp) throws Exception {
        Site site = newSite();
        FilterHolder filter = new FilterHolder(RateLimitFilter.class);
        filter.setName("limits");
        filter.setAsyncSupported(true);
        site.deploy(servers.node(0), filter, setUp);
        return site;
    }

    final void waitSeconds(long seconds) {
        clock.advance(Duration.ofSeconds(seconds));
    }

    @AfterEach
    final void undeploy() throws Exception {
        for (Site site : sites) {
            site.undeploy();
        }
        limiters.forEach(RateLimiter::close);
        log.close();
    }

    private Site newSite() {
        Site site = new Site("/shop-" + UUID.randomUUID());
        sites.add(site);
        return site;
    }
}
