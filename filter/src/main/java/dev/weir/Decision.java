package dev.weir;

import java.time.Duration;
import java.util.List;

/**
 * The limiter's answer for one request. Only Weir implements this. Under a limit on concurrent requests, close it when
 * the work is done.
 */
public interface Decision extends AutoCloseable {
    /** What became of the request. */
    Outcome outcome();

    /** Whether the request may go on. */
    default boolean allowed() {
        return outcome() == Outcome.ALLOWED;
    }

    /**
     * The units left under the tightest of the client's own limits: 0 after a refusal, and {@link Long#MAX_VALUE} if no
     * limit applied.
     */
    long remaining();

    /**
     * The time, rounded up to whole seconds, until every limit would let the request pass. Zero if it was allowed, or
     * if waiting would not help.
     */
    Duration retryAfter();

    /** Returns the charge, less what has refilled meanwhile. Does nothing after a refusal or a second time. */
    void giveBack();

    /**
     * Replaces the charge with the real cost. That may overdraw the client, which then waits until it is repaid. Does
     * nothing after a refusal or a give-back.
     *
     * @throws IllegalArgumentException if the cost is below zero
     */
    void settle(long units);

    /** What the client had used of each of its own limits when this was decided. */
    List<Usage> usage();

    /** Whether the limiter holds anything against the client: some usage, or a ban. It tells a mistyped key. */
    default boolean found() {
        return outcome() == Outcome.LIMITED || usage().stream().anyMatch(usage -> usage.used() > 0);
    }

    /** Frees the request's place among the concurrent ones, if it has one. The charge stays. Does nothing a second time. */
    @Override
    void close();

    /**
     * Returns this decision if it allows the request.
     *
     * @throws RateLimitException otherwise; the filter and the JAX-RS feature turn it into the standard response
     */
    default Decision orThrow() {
        if (!allowed()) {
            throw new RateLimitException(this);
        }
        return this;
    }
}
