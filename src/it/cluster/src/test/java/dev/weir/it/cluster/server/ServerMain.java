package dev.weir.it.cluster.server;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.kit.JettyServer;
import jakarta.servlet.DispatcherType;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.EnumSet;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.servlet.ServletContainer;

/** Serves on the given address until its input ends, and is configured by system properties. */
public final class ServerMain {
    /** Followed by the server's URI. */
    public static final String READY = "Serving on ";

    /** How many milliseconds this node's clock is ahead. Hazelcast reads it for its own clock. */
    public static final String CLOCK_OFFSET = "com.hazelcast.clock.offset";

    /** Whether to serve {@link Reports} under {@code /rest}, which makes the start slower. */
    public static final String REST = "rest";

    static final AtomicLong CLOCK_AHEAD_MILLIS = new AtomicLong(Long.getLong(CLOCK_OFFSET, 0));

    private ServerMain() {}

    public static void main(String[] args) throws Exception {
        ServletContextHandler context = new ServletContextHandler();
        context.addFilter(new FilterHolder(filter()), "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addServlet(new ServletHolder(new Application()), "/*");
        context.addServlet(new ServletHolder(new ControlServlet()), "/control/*");
        if (Boolean.getBoolean(REST)) {
            context.addServlet(new ServletHolder(new ServletContainer(new ResourceConfig(Reports.class))), "/rest/*");
        }
        RateLimiter limiter;
        try (JettyServer server = JettyServer.start(new InetSocketAddress(args[0], 0))) {
            System.out.println(READY + server.deploy(context).uri());
            System.in.transferTo(OutputStream.nullOutputStream());
            limiter = RateLimitFilter.limiter(context.getServletContext());
        }
        limiter.close();
    }

    private static RateLimitFilter filter() {
        return Long.getLong(CLOCK_OFFSET) == null
                ? new RateLimitFilter()
                : new RateLimitFilter(RateLimiter.builder()
                        .readConfiguration()
                        .clock(() -> Instant.now().plusMillis(CLOCK_AHEAD_MILLIS.get()))
                        .build());
    }
}
