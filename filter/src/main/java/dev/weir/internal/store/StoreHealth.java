package dev.weir.internal.store;

/**
 * A snapshot for monitoring. Round trips are to other members, so the in-process store has none.
 *
 * @param degraded whether some shard is not answering, or peers are missing
 * @param peersMissing whether members that this node once had, or was told of, are not there
 * @param buckets those that are not full, and those that have refilled since the last sweep
 * @param replayedBatches how often the owner had run a batch before, and so only repeated its reply
 */
public record StoreHealth(
        boolean degraded,
        int members,
        boolean peersMissing,
        long buckets,
        long roundTrips,
        long totalNanos,
        long replayedBatches) {}
