package dev.weir.internal.cluster;

import com.hazelcast.cluster.Address;
import com.hazelcast.config.Config;
import com.hazelcast.config.ListenerConfig;
import com.hazelcast.config.TcpIpConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.core.LifecycleEvent;
import com.hazelcast.core.LifecycleListener;
import com.hazelcast.instance.impl.OutOfMemoryErrorDispatcher;
import dev.weir.internal.config.MemberAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One Hazelcast member that Weir has started. Hazelcast would stop it as soon as one of its threads finds the heap full,
 * which any part of the application can cause, and its buckets would go with it. So it is kept, and given up only if it
 * then fails to work: Hazelcast does not restart a thread or a periodic task that the error has ended.
 */
final class EmbeddedMember {
    /** Longer than it takes an unharmed member to merge back, and then as long again for each older member. */
    private static final long RECOVERY_NANOS = TimeUnit.SECONDS.toNanos(20);

    private static final long SUSPECT_NANOS = TimeUnit.MINUTES.toNanos(5);

    private final HazelcastInstance instance;
    private final TcpIpConfig joining;
    private final MemberAddress address;
    private int errorsSeen = OutOfMemoryErrorDispatcher.getOutOfMemoryErrorCount();
    private long ranOutAtNanos = System.nanoTime() - SUSPECT_NANOS;
    private long wellAtNanos = System.nanoTime();
    private int olderMembers;

    private EmbeddedMember(HazelcastInstance instance, TcpIpConfig joining) {
        this.instance = instance;
        this.joining = joining;
        address = addressOf(instance);
    }

    /**
     * Returns once the member has joined a cluster or formed one. An interrupt makes it fail.
     *
     * @param peers is given the member's address once its port is open, and returns whom to ask, if it knows
     */
    static EmbeddedMember start(Config config, Function<MemberAddress, @Nullable List<MemberAddress>> peers) {
        BeforeJoining hook = new BeforeJoining(config, peers);
        config.addListenerConfig(new ListenerConfig(hook));
        Thread.currentThread().setContextClassLoader(new MemberClassLoader());
        try {
            HazelcastInstance instance = Hazelcast.newHazelcastInstance(config);
            OutOfMemoryErrorDispatcher.deregisterServer(Objects.requireNonNull(hook.member));
            return new EmbeddedMember(instance, MemberConfig.tcpIp(config));
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    hook.member == null
                            ? "The Hazelcast member did not start on "
                                    + Objects.requireNonNullElse(
                                            config.getProperty(MemberConfig.BIND), "the configured interface")
                                    + ", port " + MemberConfig.port(config)
                                    + " (ratelimit.cluster.bind, ratelimit.cluster.port): " + e.getMessage()
                            : "The Hazelcast member could not join " + MemberConfig.listed(config) + ". They hang, or"
                                    + " have another Hazelcast release or configuration: Hazelcast's log says which.",
                    e);
        }
    }

    HazelcastInstance instance() {
        return instance;
    }

    MemberAddress address() {
        return address;
    }

    boolean isRunning() {
        return instance.getLifecycleService().isRunning();
    }

    /** Hazelcast reads the list again each time that it searches for a cluster to merge with. */
    void lookFor(List<MemberAddress> members) {
        list(joining, members);
    }

    void memoryRanOut() {
        ranOutAtNanos = System.nanoTime();
    }

    /** To be asked every second or so. Members that broke together give up in turn, so that one keeps the buckets. */
    boolean isBroken(boolean missesPeers) {
        if (!isRunning()) {
            return true;
        }
        int errors = OutOfMemoryErrorDispatcher.getOutOfMemoryErrorCount();
        if (errors != errorsSeen) {
            errorsSeen = errors;
            memoryRanOut();
        }
        long now = System.nanoTime();
        if (now - ranOutAtNanos >= SUSPECT_NANOS) {
            wellAtNanos = now;
            olderMembers = List.copyOf(instance.getCluster().getMembers())
                    .indexOf(instance.getCluster().getLocalMember());
        } else if (!missesPeers && isSafe()) {
            wellAtNanos = now;
        }
        return now - wellAtNanos > RECOVERY_NANOS * (1 + Math.max(0, olderMembers));
    }

    /** Hands the member's shards over, and stops it. */
    void leave() {
        instance.shutdown();
    }

    void abandon() {
        instance.getLifecycleService().terminate();
    }

    private boolean isSafe() {
        try {
            return instance.getPartitionService().isClusterSafe();
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static MemberAddress addressOf(HazelcastInstance member) {
        Address address = member.getCluster().getLocalMember().getAddress();
        return new MemberAddress(address.getHost(), address.getPort());
    }

    private static void list(TcpIpConfig joining, List<MemberAddress> members) {
        List<String> texts =
                members.stream().map(MemberAddress::toString).sorted().toList();
        if (!texts.equals(joining.getMembers())) {
            joining.setMembers(texts);
        }
    }

    /** Hazelcast hands a listener its member when the port is open, and before it reads anything from that. */
    private static final class BeforeJoining implements LifecycleListener, HazelcastInstanceAware {
        private final Config config;
        private final Function<MemberAddress, @Nullable List<MemberAddress>> peers;
        private @Nullable HazelcastInstance member;

        BeforeJoining(Config config, Function<MemberAddress, @Nullable List<MemberAddress>> peers) {
            this.config = config;
            this.peers = peers;
        }

        @Override
        public void setHazelcastInstance(HazelcastInstance starting) {
            member = starting;
            if (config.getClassLoader() instanceof OwnTypesLoader loader) {
                loader.seal();
            }
            List<MemberAddress> members = peers.apply(addressOf(starting));
            if (members != null) {
                list(MemberConfig.tcpIp(config), members);
            }
        }

        @Override
        public void stateChanged(LifecycleEvent event) {}
    }
}
