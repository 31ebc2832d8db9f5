package dev.weir.bench.http;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiterBuilder;
import dev.weir.Rule;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Mode;
import dev.weir.bench.peer.Bucket4jFilter;
import dev.weir.bench.peer.CaffeineStore;
import dev.weir.bench.peer.HazelcastStore;
import dev.weir.bench.peer.ProxiedDosFilter;
import dev.weir.bench.subject.Weir;
import dev.weir.kit.JettyServer;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;
import org.glassfish.jersey.servlet.ServletContainer;

/** A Jetty server with every app of a heat, so that they share the server's compiled code and its luck. */
public final class Node {
    static final Duration SLOW_LOOK_UP = Duration.ofMillis(20);
    private static final int THREADS = 200;

    private final Limits limits;
    private final int index;
    private final List<Integer> memberPorts;

    private Node(Limits limits, int index, List<Integer> memberPorts) {
        this.limits = limits;
        this.index = index;
        this.memberPorts = memberPorts;
    }

    /**
     * Takes the mode, the apps joined by commas, this node's index, and for a cluster the ports of Weir's members and
     * then of Bucket4j's. Prints its HTTP port once it serves.
     */
    public static void main(String[] arguments) throws Exception {
        Jvm.prepareChild();
        List<Integer> memberPorts =
                Stream.of(arguments).skip(3).map(Integer::valueOf).toList();
        Node node = new Node(Limits.of(Mode.valueOf(arguments[0])), Integer.parseInt(arguments[2]), memberPorts);
        List<App> apps = Stream.of(arguments[1].split(",")).map(App::valueOf).toList();
        System.out.println("Serving " + node.serve(apps));
    }

    private int serve(List<App> apps) throws Exception {
        // A thread that ends would take its processor time out of the total.
        JettyServer server = JettyServer.start(new QueuedThreadPool(THREADS, 8, Integer.MAX_VALUE));
        ((ServerConnector) server.jetty().getConnectors()[0]).setIdleTimeout(Integer.MAX_VALUE);
        ServletContextHandler root = new ServletContextHandler("/");
        root.addServlet(new CpuServlet(), CpuServlet.PATH);
        server.deploy(root);
        for (App app : apps) {
            server.deploy(context(app));
        }
        return server.port();
    }

    private ServletContextHandler context(App app) {
        ServletContextHandler context = new ServletContextHandler(app.contextPath());
        context.addServlet(new EmptyServlet(), "/*");
        var resources = new ResourceConfig(app == App.WEIR ? Resources.Annotated.class : Resources.Plain.class)
                .property(ServerProperties.WADL_FEATURE_DISABLE, true)
                // Weir's feature would register itself in the other apps too.
                .property("jakarta.ws.rs.loadServices", app == App.WEIR);
        context.addServlet(new ServletHolder(new ServletContainer(resources)), "/rest/*");
        switch (app) {
            case NO_LIMITER -> {}
            case WEIR -> guard(context, new RateLimitFilter(weir().build()));
            case WEIR_ALONE ->
                guard(context, new RateLimitFilter(Weir.limiter(limits).build()));
            case WEIR_SLOW_PROVIDER ->
                guard(
                        context,
                        new RateLimitFilter(Weir.withSlowProvider(weir(), limits, SLOW_LOOK_UP)
                                .build()));
            case BUCKET4J -> guard(context, bucket4j());
            case DOS_FILTER -> guard(context, new ProxiedDosFilter()).setInitParameters(ProxiedDosFilter.PARAMETERS);
        }
        return context;
    }

    private static FilterHolder guard(ServletContextHandler context, Filter filter) {
        return context.addFilter(filter, "/*", EnumSet.of(DispatcherType.REQUEST));
    }

    private RateLimiterBuilder weir() {
        RateLimiterBuilder limiter = Weir.limiter(limits)
                .rule(Rule.named("later")
                        .path("/later/*")
                        .limit(limits.perClient())
                        .confirmAfter())
                .set("ratelimit.rule.keys.path", "/keys/*")
                .set("ratelimit.rule.keys.key", "api-key")
                .set("ratelimit.rule.keys.limit", Weir.text(limits.perClient()));
        List<Integer> ports = memberPorts.subList(0, memberPorts.size() / 2);
        return ports.isEmpty() ? limiter : Weir.member(limiter, ports.get(index), ports);
    }

    private Filter bucket4j() {
        List<Integer> ports = memberPorts.subList(memberPorts.size() / 2, memberPorts.size());
        return new Bucket4jFilter(
                ports.isEmpty() ? CaffeineStore.LOCKING : new HazelcastStore(ports.get(index), ports), limits);
    }

    private static final class EmptyServlet extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) {}
    }
}
