package dev.weir.internal.deploy;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The filter that nobody declared. It stands aside if the application declares its own, in web.xml or later in code. */
final class AutomaticFilter implements Filter {
    private @Nullable ServletGate gate;

    @Override
    public void init(FilterConfig config) {
        Deployment deployment = Deployment.of(config.getServletContext());
        if (deployment.declaredFilters().isEmpty()) {
            gate = new ServletGate(Gate.of(deployment.checkedLimiter()));
        }
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (gate == null) {
            chain.doFilter(request, response);
        } else {
            gate.filter(request, response, chain);
        }
    }
}
