package dev.weir.it.apps.produced;

import dev.weir.RateLimiter;
import dev.weir.Rule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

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

    /** Serves the resource. */
    @ApplicationPath("api")
    public static class Api extends Application {}

    /** Spends from the same bucket as the filter. */
    @Path("injected")
    @ApplicationScoped
    public static class Injected {
        @Inject
        RateLimiter limiter;

        @GET
        public String get() {
            limiter.check("own", "anyone").orThrow();
            return "ok";
        }
    }
}
