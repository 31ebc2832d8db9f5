package dev.weir.it.cluster.server;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.EnumSet;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;

/** Serves on the given address until its input ends, and is configured by system properties. */
public final class ServerMain {
    /** Followed by the server's URI. */
    public static final String READY = "Serving on ";

    /** How many milliseconds this node's clock is ahead. Hazelcast reads it for its own clock. */
    public static final String CLOCK_OFFSET = "com.hazelcast.clock.offset";

    private ServerMain() {}

    public static void main(String[] args) throws Exception {
        ServletContextHandler context = new ServletContextHandler();
        context.addFilter(new FilterHolder(filter()), "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addServlet(new ServletHolder(new Application()), "/*");
        context.addServlet(new ServletHolder(new ControlServlet()), "/control/*");
        Server server = new Server(new InetSocketAddress(args[0], 0));
        server.setHandler(context);
        server.start();
        System.out.println(READY + server.getURI());
        System.in.transferTo(OutputStream.nullOutputStream());
        RateLimiter limiter = RateLimitFilter.limiter(context.getServletContext());
        server.stop();
        limiter.close();
    }

    private static RateLimitFilter filter() {
        Long offset = Long.getLong(CLOCK_OFFSET);
        return offset == null
                ? new RateLimitFilter()
                : new RateLimitFilter(RateLimiter.builder()
                        .readConfiguration()
                        .clock(InstantSource.offset(InstantSource.system(), Duration.ofMillis(offset)))
                        .build());
    }

    /** Answers 200, or 401 when the query asks for a failure. */
    @SuppressWarnings("serial")
    private static final class Application extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) {
            response.setStatus("fail".equals(request.getQueryString()) ? 401 : 200);
        }
    }
}
