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
 * One Hazelcast member that Weir has started. Hazelcast would stop it for good as soon as one of its threads finds the
 * heap full, which any part of the application can cause, and every node's buckets could go at once. So it is kept. But
 * Hazelcast restarts no thread or periodic task that the error has ended, and without them a member cannot work with
 * others. So where there are others it is then given up for a new one, and they keep its buckets meanwhile.
 */
final class EmbeddedMember {
    /** How long the heap must have had room. Members that ran out together take turns, the oldest first. */
    private static final long CALM_NANOS = TimeUnit.SECONDS.toNanos(8);

    private static final long TURN_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final HazelcastInstance instance;
    private final TcpIpConfig joining;
    private final MemberAddress address;
    private int errorsSeen = OutOfMemoryErrorDispatcher.getOutOfMemoryErrorCount();
    private volatile boolean harmed;
    private long waitsSinceNanos;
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

    /** Allocates nothing. */
    void memoryRanOut() {
        harmed = true;
        waitsSinceNanos = System.nanoTime();
    }

    /** Whether its list of members may be out of date, because it can no longer hear from them. */
    boolean isHarmed() {
        return harmed;
    }

    /** To be asked every second or so. */
    boolean needsReplacing(boolean hasPeers) {
        if (!isRunning()) {
            return true;
        }
        int errors = OutOfMemoryErrorDispatcher.getOutOfMemoryErrorCount();
        if (errors != errorsSeen) {
            errorsSeen = errors;
            memoryRanOut();
        }
        if (!harmed) {
            olderMembers = List.copyOf(instance.getCluster().getMembers())
                    .indexOf(instance.getCluster().getLocalMember());
        }
        if (!harmed || !hasPeers) {
            waitsSinceNanos = System.nanoTime();
        }
        return System.nanoTime() - waitsSinceNanos > CALM_NANOS + TURN_NANOS * Math.max(0, olderMembers);
    }

    /** Hands the member's shards over if it can, and stops it. */
    void leave() {
        if (harmed) {
            abandon();
        } else {
            instance.shutdown();
        }
    }

    void abandon() {
        instance.getLifecycleService().terminate();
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
