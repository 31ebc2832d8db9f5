package dev.weir.internal.microprofile;

import dev.weir.Health;
import dev.weir.RateLimiter;
import java.util.Map;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/**
 * Is always up: an outage of the cluster or the database strikes all nodes at once, and each goes on deciding. The
 * annotation is for Payara, which looks for checks only in an application where some class bears one.
 */
@Readiness
public final class LimiterCheck implements HealthCheck {
    private final Map<String, RateLimiter> running;

    /** @param running the limiter by its context path, once it has started */
    public LimiterCheck(Map<String, RateLimiter> running) {
        this.running = running;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder response = HealthCheckResponse.named("weir").up();
        running.forEach((contextPath, limiter) -> {
            Health health = limiter.health();
            response.name("weir" + contextPath)
                    .withData("degraded", health.degraded())
                    .withData("members", health.members())
                    .withData("peersMissing", health.peersMissing())
                    .withData("databaseDown", health.databaseDown())
                    .withData("rulesDiffer", health.rulesDiffer());
        });
        return response.build();
    }
}
