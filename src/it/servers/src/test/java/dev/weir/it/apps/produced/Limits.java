package dev.weir.it.apps.produced;

import dev.weir.RateLimiter;
import dev.weir.Rule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Builds and closes it. */
@ApplicationScoped
public class Limits {
    @Produces
    @ApplicationScoped
    RateLimiter limiter() {
        return RateLimiter.builder()
                .set("ratelimit.namespace", "produced")
                .rule(Rule.named("own").path("/page/*").limit("2/1h").key("global"))
                .build();
    }

    void close(@Disposes RateLimiter limiter) {
        limiter.close();
    }

    /** Spends from the same bucket as the filter. */
    @WebServlet("/injected")
    public static class Injected extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Inject
        transient RateLimiter limiter;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            limiter.check("own", "anyone").orThrow();
        }
    }
}
