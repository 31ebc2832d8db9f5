package dev.weir;

/** What became of a request. */
public enum Outcome {
    /** It may go on. */
    ALLOWED,
    /** A limit has no room for it yet: 429. */
    LIMITED,
    /** It costs more than a limit's whole quota, so waiting would not help: 413. */
    TOO_COSTLY,
    /** Its form id or key is longer than Weir accepts: 400. */
    TOO_LONG,
    /** The cluster did not answer and {@code ratelimit.store.on-failure} is {@code reject}, or a cost function failed: 503. */
    UNAVAILABLE,
    /** The cost function could not read its input, or gave less than zero: 400. */
    INVALID_COST,
    /** It would begin a calendar quota, and the store holds as many as {@code ratelimit.store.max-buckets} allows: 503. */
    STORE_FULL
}
