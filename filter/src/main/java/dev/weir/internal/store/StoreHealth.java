package dev.weir.internal.store;

/**
 * A snapshot for monitoring. Round trips are to other members, so the in-process store has none.
 *
 * @param degraded whether some shard is not answering, or peers are missing
 * @param peersMissing whether members that this node once had, or was told of, are not there
 * @param buckets those that are not full, and those that have refilled since the last sweep
 * @param replayedBatches how often the owner had run a batch before, and so only repeated its reply
 * @param unwritten the buckets that this node has changed and has yet to write to the database
 */
public record StoreHealth(
        boolean degraded,
        int members,
        boolean peersMissing,
        long buckets,
        long roundTrips,
        long totalNanos,
        long replayedBatches,
        Database database,
        long unwritten) {
    /** The state of {@code ratelimit.store.database}, as this node last found it. */
    public enum Database {
        NONE,
        /** What it holds is not all counted yet. */
        LOADING,
        UP,
        /** It fails or does not answer. */
        DOWN
    }

    /** Of a store that has no database. */
    public StoreHealth(
            boolean degraded,
            int members,
            boolean peersMissing,
            long buckets,
            long roundTrips,
            long totalNanos,
            long replayedBatches) {
        this(degraded, members, peersMissing, buckets, roundTrips, totalNanos, replayedBatches, Database.NONE, 0);
    }

    public StoreHealth with(Database state, long unwrittenBuckets) {
        return new StoreHealth(
                degraded,
                members,
                peersMissing,
                buckets,
                roundTrips,
                totalNanos,
                replayedBatches,
                state,
                unwrittenBuckets);
    }
}
