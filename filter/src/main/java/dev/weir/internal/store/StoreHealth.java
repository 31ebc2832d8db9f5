package dev.weir.internal.store;

/**
 * A snapshot for monitoring. Times cover round trips to other members, so the in-process store has none.
 *
 * @param degraded whether some shard is not answering
 */
public record StoreHealth(boolean degraded, long roundTrips, long totalNanos) {}
