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
 * @param limit which of the rule's limits refused: the rule's name for its own, {@code ban} or {@code guard}; for a form
 *     {@code form}, {@code across-forms}, {@code whole-form}, {@code flood-guard} or {@code read-guard}; empty if none did
 */
public record Refusal(
        String rule, String key, String requestId, Outcome outcome, Duration retryAfter, boolean dryRun, String limit) {
    /** A refusal by the rule's own limit. */
    public Refusal(String rule, String key, String requestId, Outcome outcome, Duration retryAfter, boolean dryRun) {
        this(rule, key, requestId, outcome, retryAfter, dryRun, rule);
    }

    /** Leaves the key out, so that it is safe to log. */
    @Override
    public String toString() {
        return requestId + " " + outcome + " by " + rule + (dryRun ? " (dry run)" : "");
    }
}
