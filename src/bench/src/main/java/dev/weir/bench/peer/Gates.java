package dev.weir.bench.peer;

import com.google.common.util.concurrent.RateLimiter;
import dev.weir.Limit;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Limits;
import io.github.bucket4j.Bucket;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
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

    public static Gate resilience4j(Limit limit, Duration longestWait) {
        var registry = RateLimiterRegistry.of(RateLimiterConfig.custom()
                .limitForPeriod(Math.toIntExact(limit.quota()))
                .limitRefreshPeriod(limit.window())
                .timeoutDuration(longestWait)
                .build());
        return client -> registry.rateLimiter(Crowd.key(client)).acquirePermission();
    }

    /** Takes a place and frees it, once the flooder has been held to {@link Limits#PLACES}. */
    public static Gate resilience4jBulkhead() {
        var registry = BulkheadRegistry.of(BulkheadConfig.custom()
                .maxConcurrentCalls(Limits.PLACES)
                .maxWaitDuration(Duration.ZERO)
                .fairCallHandlingStrategyEnabled(false)
                .build());
        Gate holding = client -> registry.bulkhead(Crowd.key(client)).tryAcquirePermission();
        holding.exhaust(Crowd.FLOODER, Limits.PLACES);
        return client -> {
            Bulkhead bulkhead = registry.bulkhead(Crowd.key(client));
            boolean allowed = bulkhead.tryAcquirePermission();
            if (allowed) {
                bulkhead.onComplete();
            }
            return allowed;
        };
    }

    /** Guava saves up one second's permits and no more, so it gets the whole quota each second. */
    public static Gate guava(Limit limit) {
        Map<String, RateLimiter> limiters = new ConcurrentHashMap<>();
        Function<String, RateLimiter> create = key -> RateLimiter.create((double) limit.quota());
        return client -> limiters.computeIfAbsent(Crowd.key(client), create).tryAcquire();
    }
}
