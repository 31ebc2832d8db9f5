package dev.weir.bench.measure;

/** What a row compares. Its ratio is always Weir's figure over the other side's. */
public enum Metric {
    /** Decisions or requests a second; more is better. */
    RATE,
    /** Decisions a second at which the busiest thread of an owner would be full; more is better. */
    CEILING,
    /** Nanoseconds from when a request was due until its answer, on average. */
    MEAN_LATENCY,
    /** Nanoseconds a decision on one thread. */
    TIME,
    /** The server's processor nanoseconds a request, above those of a baseline with no limiter. */
    ADDED_CPU,
    /** Bytes of heap a client. */
    BYTES,
    /** A number of requests. */
    REQUESTS,
    /** Milliseconds in all. */
    MILLIS;

    public boolean moreIsBetter() {
        return this == RATE || this == CEILING;
    }
}
