package dev.weir;

import java.time.Duration;

/** The limiter's answer for one request. Only Weir implements this. */
public interface Decision {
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
