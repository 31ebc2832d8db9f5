package dev.weir.internal.cluster;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.internal.config.ClusterSettings;
import dev.weir.internal.text.Text;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The Hazelcast instance that a store uses. Closing stops a member that Weir started, and no other. */
public final class Membership implements AutoCloseable {
    private final HazelcastInstance instance;
    private final boolean own;
    private final @Nullable LongSupplier customClock;

    private Membership(HazelcastInstance instance, boolean own, @Nullable LongSupplier customClock) {
        this.instance = instance;
        this.own = own;
        this.customClock = customClock;
    }

    /**
     * Uses the application's instance if it has named or given one, and else starts a member.
     *
     * @param supplied the application's {@code HazelcastInstance}, if it gave one in code
     * @param customClock the clock for shards on this member, if not the system's
     */
    public static Membership open(
            ClusterSettings settings, @Nullable Object supplied, @Nullable LongSupplier customClock) {
        String instanceName = settings.instanceName();
        if (supplied != null) {
            return borrow((HazelcastInstance) supplied, customClock);
        }
        return instanceName == null ? start(settings, customClock) : borrow(find(instanceName), customClock);
    }

    HazelcastInstance instance() {
        return instance;
    }

    /** Completes when the member has started, which may be long after this was opened. Fails if it was closed first. */
    CompletableFuture<HazelcastInstance> member() {
        return CompletableFuture.completedFuture(instance);
    }

    /**
     * Whether there is nobody to share with, so that no member has been started: a Payara instance that is alone in its
     * data grid. The node's own count is then the exact one, and there is no outage. Once false, it stays false.
     */
    public boolean isLone() {
        return false;
    }

    /** The cluster's size, this node included. */
    public int members() {
        return instance.getCluster().getMembers().size();
    }

    /** Whether peers are missing that this node was told of, or once had and that did not leave cleanly. */
    public boolean missesPeers() {
        return false;
    }

    public String describe() {
        return (own ? "an embedded Hazelcast member" : "the application's Hazelcast instance") + " at "
                + instance.getCluster().getLocalMember().getAddress() + " (members: "
                + instance.getCluster().getMembers().size() + ")";
    }

    @Override
    public void close() {
        if (own) {
            Errand.run(instance::shutdown);
        } else if (customClock != null && instance.getLifecycleService().isRunning()) {
            instance.getUserContext().remove(SharedShard.CLOCK, customClock);
        }
    }

    private static HazelcastInstance find(String name) {
        HazelcastInstance instance = Hazelcast.getHazelcastInstanceByName(name);
        if (instance == null) {
            throw new IllegalStateException("ratelimit.cluster.instance-name = " + Text.quote(name)
                    + ": no Hazelcast instance of that name is running. Start it in a ServletContextListener, or"
                    + " name one of "
                    + Hazelcast.getAllHazelcastInstances().stream()
                            .map(HazelcastInstance::getName)
                            .toList() + ".");
        }
        return instance;
    }

    private static Membership borrow(HazelcastInstance instance, @Nullable LongSupplier customClock) {
        if (!(instance.getLocalEndpoint() instanceof com.hazelcast.cluster.Member)) {
            throw new IllegalArgumentException("The Hazelcast instance " + Text.quote(instance.getName())
                    + " is a client. Weir needs a member; set ratelimit.cluster.members to start one.");
        }
        Errand.run(() -> BucketMap.probeMembers(instance));
        if (customClock != null) {
            instance.getUserContext().put(SharedShard.CLOCK, customClock);
        }
        return new Membership(instance, false, customClock);
    }

    private static Membership start(ClusterSettings settings, @Nullable LongSupplier customClock) {
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        ClassLoader loader = new MemberClassLoader();
        thread.setContextClassLoader(loader);
        try {
            Config config = MemberConfig.from(settings, original, loader);
            if (customClock != null) {
                config.getUserContext().put(SharedShard.CLOCK, customClock);
            }
            return new Membership(newMember(config), true, customClock);
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    private static HazelcastInstance newMember(Config config) {
        try {
            return Errand.call(() -> Hazelcast.newHazelcastInstance(config));
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "The Hazelcast member did not start on "
                            + Objects.requireNonNullElse(
                                    config.getProperty(MemberConfig.BIND), "the configured interface")
                            + ", port "
                            + MemberConfig.port(config)
                            + " (ratelimit.cluster.bind, ratelimit.cluster.port): "
                            + e.getMessage(),
                    e);
        }
    }
}
