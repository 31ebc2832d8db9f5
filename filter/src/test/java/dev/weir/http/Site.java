package dev.weir.http;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.eclipse.jetty.ee10.servlet.ErrorPageErrorHandler;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;

/** A web application behind the filter, on one node or several. Calls take the nodes in turn. */
final class Site {
    /** The status for which the container dispatches to {@code /error}. */
    static final int WITH_ERROR_PAGE = 418;

    /** What the application does with a request that passed. */
    interface App {
        void serve(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException;
    }

    private record Deployed(Node node, ServletContextHandler context) {}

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
    void deploy(Node node, FilterHolder filter, Consumer<ServletContextHandler> setUp) throws Exception {
        ServletContextHandler context = new ServletContextHandler(contextPath);
        Filter first = (request, response, chain) -> inFront.doFilter(request, response, chain);
        context.addFilter(new FilterHolder(first), "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addFilter(filter, "/*", EnumSet.allOf(DispatcherType.class));
        context.addServlet(new ServletHolder(new AppServlet()), "/*");
        ErrorPageErrorHandler errors = new ErrorPageErrorHandler();
        errors.addErrorPage(WITH_ERROR_PAGE, "/error");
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
        IntSupplier inTurn = () ->
                deployed.get(turn.getAndIncrement() % deployed.size()).node.port();
        return new Call(inTurn, method, target, Call.CLIENT, List.of(), "");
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
