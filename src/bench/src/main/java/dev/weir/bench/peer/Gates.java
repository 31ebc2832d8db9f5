package dev.weir.bench.peer;

import com.google.common.util.concurrent.RateLimiter;
import dev.weir.Limit;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Limits;
import io.github.bucket4j.Bucket;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The peers' Java APIs. Each looks its limiter up by key, and makes the cheapest call that says yes or no. */
public final class Gates {
    private Gates() {}

    public static Gate bucket4j(Bucket4jStore store, Limit limit) {
        return bucket4j(store.buckets("k" + limit.quota(), List.of(limit)));
    }

    public static Gate bucket4j(Function<String, Bucket> buckets) {
        return client -> buckets.apply(Crowd.key(client)).tryConsume(1);
    }

    public static Gate bucket4jForm(Bucket4jStore store, Limits limits) {
        var forms = new Bucket4jForms(store, limits);
        return client -> forms.admits(Limits.FORM, Crowd.ipv4(client));
    }

    public static Gate resilience4j(Limit limit) {
        var registry = RateLimiterRegistry.of(RateLimiterConfig.custom()
                .limitForPeriod(Math.toIntExact(limit.quota()))
                .limitRefreshPeriod(limit.window())
                .timeoutDuration(Duration.ZERO)
                .build());
        return client -> registry.rateLimiter(Crowd.key(client)).acquirePermission();
    }

    /** Guava saves up one second's permits and no more, so it gets the whole quota each second. */
    public static Gate guava(Limit limit) {
        Map<String, RateLimiter> limiters = new ConcurrentHashMap<>();
        Function<String, RateLimiter> create = key -> RateLimiter.create((double) limit.quota());
        return client -> limiters.computeIfAbsent(Crowd.key(client), create).tryAcquire();
    }
}
