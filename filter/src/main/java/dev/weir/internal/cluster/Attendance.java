package dev.weir.internal.cluster;

import com.hazelcast.cluster.Cluster;
import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.cluster.MembershipListener;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleService;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * Tells members that were lost from those that left. Hazelcast reports both alike, but one that leaves hands its
 * partitions over first, so only a lost one is followed by the promotion of backups. Any newcomer makes up for a lost
 * member, as a replacement often has another address.
 */
final class Attendance {
    /** How far apart the news of a departure and of its partitions may arrive, in either order. */
    private static final long SAME_EVENT_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LongSupplier nanoClock;

    /** The cluster's size now, or 0 while this node has no running member. */
    private volatile IntSupplier size = () -> 0;

    private int expected;
    private int expectedBeforeLeaving;
    private long leftAtNanos;
    private long promotedAtNanos;

    Attendance(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        leftAtNanos = nanoClock.getAsLong() - SAME_EVENT_NANOS;
        promotedAtNanos = leftAtNanos;
    }

    /** Follows this member in place of any before it, and returns what stops that. */
    Runnable watch(HazelcastInstance member) {
        Cluster cluster = member.getCluster();
        LifecycleService lifecycle = member.getLifecycleService();
        UUID members = cluster.addMembershipListener(new MembershipListener() {
            @Override
            public void memberAdded(MembershipEvent event) {
                grew(event.getMembers().size());
            }

            @Override
            public void memberRemoved(MembershipEvent event) {
                left();
            }
        });
        UUID partitions = member.getPartitionService().addPartitionLostListener(event -> promoted());
        follow(() -> lifecycle.isRunning() ? cluster.getMembers().size() : 0);
        return () -> {
            cluster.removeMembershipListener(members);
            member.getPartitionService().removePartitionLostListener(partitions);
        };
    }

    void follow(IntSupplier clusterSize) {
        size = clusterSize;
        grew(clusterSize.getAsInt());
    }

    synchronized void grew(int to) {
        expected = Math.max(expected, to);
    }

    synchronized void left() {
        long now = nanoClock.getAsLong();
        if (now - promotedAtNanos >= SAME_EVENT_NANOS) {
            if (now - leftAtNanos >= SAME_EVENT_NANOS) {
                expectedBeforeLeaving = expected;
            }
            leftAtNanos = now;
            expected--;
        }
    }

    synchronized void promoted() {
        promotedAtNanos = nanoClock.getAsLong();
        if (promotedAtNanos - leftAtNanos < SAME_EVENT_NANOS) {
            grew(expectedBeforeLeaving);
        }
    }

    int members() {
        return Math.max(1, size.getAsInt());
    }

    boolean hasLostPeers() {
        int present = members();
        synchronized (this) {
            return present < expected;
        }
    }
}
