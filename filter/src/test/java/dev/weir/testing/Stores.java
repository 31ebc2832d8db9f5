package dev.weir.testing;

import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** The two stores, for tests that have to hold on both. */
public enum Stores {
    IN_PROCESS,
    CLUSTER;

    /** One limiter, or one on each of the shared members, with empty buckets. The caller closes them. */
    public List<RateLimiter> start(Supplier<RateLimiterBuilder> builder) {
        String namespace = "test-" + UUID.randomUUID();
        Supplier<RateLimiterBuilder> apart = () -> builder.get().set("ratelimit.namespace", namespace);
        if (this == IN_PROCESS) {
            return List.of(apart.get().build());
        }
        // A pause of the test machine must not pass for an outage.
        return Members.shared().stream()
                .map(member -> apart.get()
                        .set("ratelimit.store.timeout", "30s")
                        .hazelcast(member)
                        .build())
                .toList();
    }
}
