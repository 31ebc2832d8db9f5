package dev.weir;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.deploy.Deployment;
import dev.weir.internal.login.ServerEntrance;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Limits a web application's requests. The jar registers it by itself, first in the chain. Declare it in {@code
 * web.xml} or in code only to place it elsewhere, such as after an authentication filter, or where no initializers run.
 */
public final class RateLimitFilter implements Filter {
    private final @Nullable RateLimiter supplied;
    private @Nullable ServletGate gate;
    private @Nullable Deployment deployment;

    /** Uses the application's configuration. */
    public RateLimitFilter() {
        this.supplied = null;
    }

    /** Uses that limiter, which the caller closes. */
    public RateLimitFilter(RateLimiter limiter) {
        this.supplied = limiter;
    }

    /** The application's limiter. It is also the context attribute {@code dev.weir.RateLimiter} once it runs. */
    public static RateLimiter limiter(ServletContext context) {
        return Deployment.of(context).limiter();
    }

    /**
     * Gives the application a limiter that the caller built and closes. Call it from a {@code ServletContextListener}.
     *
     * @throws IllegalStateException if the application already has another
     */
    public static void use(ServletContext context, RateLimiter limiter) {
        Deployment.of(context).use(limiter);
    }

    /**
     * Sends the standard response for a refusal, and gives back what the request was charged before.
     *
     * @throws IllegalArgumentException if the decision allows the request
     */
    public static void send(Decision refusal, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        new ServletGate(Gate.of(limiter(request.getServletContext()))).refuse(refusal, request, response);
    }

    /** Counts the request under {@code count = failures} rules whatever its status, as for a login that redirects. */
    public static void markFailed(ServletRequest request) {
        ServletGate.markFailed(request);
    }

    /** Gives the request back under {@code count = failures} rules whatever its status, as for a login that redirects. */
    public static void markSucceeded(ServletRequest request) {
        ServletGate.markSucceeded(request);
    }

    /**
     * Replaces what the request was charged with its real cost, once that is known.
     *
     * @param units zero or more
     */
    public static void settle(ServletRequest request, long units) {
        ServletGate.settle(request, units);
    }

    @Override
    public void init(FilterConfig config) {
        Deployment starting = Deployment.of(config.getServletContext());
        deployment = starting;
        starting.startFilter(() -> {
            if (supplied != null) {
                starting.use(supplied);
            }
            gate = new ServletGate(starting.mount());
        });
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        ServerEntrance.noteSeen(request);
        requireNonNull(gate, "The filter has not been initialized").filter(request, response, chain);
    }

    @Override
    public void destroy() {
        if (deployment != null) {
            deployment.close();
        }
    }
}
