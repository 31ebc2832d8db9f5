package dev.weir.jaxrs.internal.servlets;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimitFilter;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The filter of an embedded Jetty that runs no initializers, as in Dropwizard. It covers assets and servlets too. Such an
 * application authenticates in Jakarta REST's filters, so the rules that read the principal are left to those.
 */
final class LateFilter implements Filter {
    private final RateLimitFilter whole = new RateLimitFilter();
    private final @Nullable String restServlet;
    private @Nullable ServletGate gate;

    LateFilter(@Nullable String restServlet) {
        this.restServlet = restServlet;
    }

    @Override
    public void init(FilterConfig config) {
        whole.init(config);
        gate = new ServletGate(Gate.of(RateLimitFilter.limiter(config.getServletContext())));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request instanceof HttpServletRequest http
                && http.getHttpServletMapping().getServletName().equals(restServlet)) {
            request.setAttribute(ServletPlatform.STAGE_LEFT, Stage.AFTER_AUTHENTICATION);
            requireNonNull(gate).filter(request, response, chain, Stage.BEFORE_AUTHENTICATION);
        } else {
            whole.doFilter(request, response, chain);
        }
    }

    @Override
    public void destroy() {
        whole.destroy();
    }
}
