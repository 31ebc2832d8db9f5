package dev.weir;

import java.time.Duration;
import java.time.Instant;

/**
 * A client that one rule has refused lately, on any node.
 *
 * @param id what {@link RateLimiter#unblock} takes; the same on every node
 * @param client its key, for display. What may be a secret is masked, as in {@code ****9f3a}
 * @param outcome of the last refusal
 * @param limit which limit refused last, as in {@link dev.weir.spi.Refusal}
 * @param count its refusals on all nodes, since it was first listed
 * @param retryAfter what is left of its wait; zero once that is over, or it has been reset
 * @param banned whether that wait is a ban
 * @param dryRun whether its requests went on all the same
 */
public record RefusedClient(
        String id,
        String rule,
        String client,
        Outcome outcome,
        String limit,
        long count,
        Instant lastRefused,
        Duration retryAfter,
        boolean banned,
        boolean dryRun) {}
