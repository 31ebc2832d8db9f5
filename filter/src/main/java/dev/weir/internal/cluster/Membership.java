package dev.weir.internal.cluster;

import com.hazelcast.core.HazelcastInstance;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** This node's place in a cluster. Closing stops a member that Weir started, and no other. No method but that blocks. */
public abstract class Membership implements AutoCloseable {
    Membership() {}

    /** Completes when the member has started, which may be long after this was opened. Fails if it was closed first. */
    abstract CompletableFuture<HazelcastInstance> member();

    /** Sets what to do with a member that has been started in place of a broken one, whose maps no longer answer. */
    abstract void onReplaced(Consumer<HazelcastInstance> action);

    /**
     * Whether there is nobody to share with, so that no member has been started: a Payara instance that is alone in its
     * data grid. The node's own count is then the exact one, and there is no outage. Once false, it stays false.
     */
    public abstract boolean isLone();

    /** The cluster's size, this node included. */
    public abstract int members();

    /** Whether peers are missing that this node was told of, or once had and that did not leave cleanly. */
    public abstract boolean missesPeers();

    /** Says where the buckets are, to follow the word "in". */
    public abstract String describe();

    @Override
    public abstract void close();

    static String describe(String kind, HazelcastInstance member) {
        return kind + " at " + member.getCluster().getLocalMember().getAddress() + " (members: "
                + member.getCluster().getMembers().size() + ")";
    }
}
