package dev.weir.spi;

import dev.weir.Outcome;
import java.time.Duration;

/**
 * A request that was refused, or that a dry run would have refused.
 *
 * @param rule the rule's name; {@code forms}, {@code schema} and {@code frame} for the built-in ones
 * @param key who was counted, as {@link dev.weir.RateLimiter#reset} takes it. It is the client's input, and may be an
 *     API key.
 * @param requestId the id in the response
 * @param outcome why
 * @param retryAfter as in {@link dev.weir.Decision#retryAfter}
 * @param dryRun whether the request went on all the same
 */
public record Refusal(String rule, String key, String requestId, Outcome outcome, Duration retryAfter, boolean dryRun) {
    /** Leaves the key out, so that it is safe to log. */
    @Override
    public String toString() {
        return requestId + " " + outcome + " by " + rule + (dryRun ? " (dry run)" : "");
    }
}
