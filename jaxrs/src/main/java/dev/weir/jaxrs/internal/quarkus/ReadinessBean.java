package dev.weir.jaxrs.internal.quarkus;

import dev.weir.RateLimiter;
import dev.weir.internal.microprofile.LimiterCheck;
import java.util.Map;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** The health check. Its annotation makes it a bean only where Quarkus has SmallRye Health. */
@Readiness
public class ReadinessBean implements HealthCheck {
    private final HealthCheck check;

    ReadinessBean(RateLimiter limiter) {
        check = new LimiterCheck(Map.of("", limiter));
    }

    @Override
    public HealthCheckResponse call() {
        return check.call();
    }
}
