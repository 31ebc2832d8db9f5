package dev.weir.http;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.kit.Call;
import dev.weir.kit.JettyServer;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.ErrorPageErrorHandler;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;

/** A web application behind the filter, on one node or several. Calls take the nodes in turn. */
final class Site {
    /** The peer of a call that names no other. */
    static final String CLIENT = "198.51.100.7";

    /** The status for which the container dispatches to {@code /error}, as it does for a SecurityException. */
    static final int WITH_ERROR_PAGE = 418;

    /** What the application does with a request that passed. */
    interface App {
        void serve(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException;
    }

    private record Deployed(JettyServer node, ServletContextHandler context) {}

    final String contextPath;
    final AtomicInteger served = new AtomicInteger();
    volatile App app = (request, response) -> response.getWriter().print("ok");

    /** Runs before the limiter's filter. */
    volatile Filter inFront = (request, response, chain) -> chain.doFilter(request, response);

    private final List<Deployed> deployed = new ArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();

    Site(String contextPath) {
        this.contextPath = contextPath;
    }

    /** The filter is mapped for every kind of dispatch, which is the hardest case for charging once. */
    void deploy(JettyServer node, FilterHolder filter, Consumer<ServletContextHandler> setUp) throws Exception {
        ServletContextHandler context = new ServletContextHandler(contextPath);
        Filter first = (request, response, chain) -> inFront.doFilter(request, response, chain);
        context.addFilter(new FilterHolder(first), "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addFilter(filter, "/*", EnumSet.allOf(DispatcherType.class));
        ServletHolder servlet = new ServletHolder(new AppServlet());
        servlet.getRegistration().setMultipartConfig(new MultipartConfigElement("", -1, -1, 1 << 20));
        context.addServlet(servlet, "/*");
        ErrorPageErrorHandler errors = new ErrorPageErrorHandler();
        errors.addErrorPage(WITH_ERROR_PAGE, "/error");
        errors.addErrorPage(SecurityException.class, "/error");
        context.setErrorHandler(errors);
        setUp.accept(context);
        deployed.add(new Deployed(node, context));
        node.deploy(context);
    }

    void undeploy() throws Exception {
        for (Deployed one : deployed) {
            one.node.undeploy(one.context);
        }
        deployed.clear();
    }

    List<RateLimiter> limiters() {
        return deployed.stream()
                .map(one -> RateLimitFilter.limiter(one.context.getServletContext()))
                .toList();
    }

    RateLimiter limiter() {
        return limiters().get(0);
    }

    Call get(String path) {
        return call("GET", path);
    }

    Call post(String path) {
        return call("POST", path);
    }

    Call call(String method, String path) {
        return absolute(method, contextPath + path);
    }

    /** For a target that spells the context path itself. */
    Call absolute(String method, String target) {
        return Call.to(this::nextNode).call(method, target).from(CLIENT);
    }

    /** Where the next call goes. */
    URI nextNode() {
        return deployed.get(turn.getAndIncrement() % deployed.size()).node.uri();
    }

    @SuppressWarnings("serial") // Never serialized.
    private final class AppServlet extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            served.incrementAndGet();
            app.serve(request, response);
        }
    }
}
