package dev.weir.internal.share;

/** This node and the cluster do not store buckets the same way, so they cannot share a count. */
public final class Mismatch extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private Mismatch(String message) {
        super(message);
    }

    public static Mismatch ofVersion(long theirs) {
        return new Mismatch("The cluster uses Weir's format version " + theirs + " and this node version "
                + Replica.FORMAT + ". Run the same Weir release on every node, or restart all of them together.");
    }

    static Mismatch ofShardCount(long theirs, int ours) {
        return new Mismatch("ratelimit.cluster.shards is " + ours + " on this node, but the cluster has " + theirs
                + " shards. Remove the key, or restart all nodes together with the new number.");
    }
}
