package dev.weir.internal.spring;

import dev.weir.internal.adapter.Stage;
import dev.weir.internal.login.ServerEntrance;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * Applies the rules of one stage, unless the application has registered {@code RateLimitFilter} itself. Boot starts
 * filters before most beans exist, so it asks for the limiter only at the first request.
 */
final class StageFilter implements Filter {
    private final Stage stage;
    private final Supplier<Optional<ServletGate>> gate;

    StageFilter(Stage stage, BootLimiter limiter, BooleanSupplier isFilterDeclared) {
        this.stage = stage;
        this.gate = SingletonSupplier.of(() ->
                isFilterDeclared.getAsBoolean() ? Optional.empty() : Optional.of(new ServletGate(limiter.gate())));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<ServletGate> ours = gate.get();
        if (ours.isPresent()) {
            ServerEntrance.noteSeen(request);
            ours.get().filter(request, response, chain, stage);
        } else {
            chain.doFilter(request, response);
        }
    }
}
