package dev.weir.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.cluster.Member;
import com.hazelcast.cluster.memberselector.MemberSelectors;
import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.config.MapConfig;
import com.hazelcast.config.MergePolicyConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.weir.internal.share.Mismatch;
import dev.weir.internal.share.Replica;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The map that holds a namespace's shards, and what it needs from the cluster. */
final class BucketMap {
    static final String PREFIX = "dev.weir.buckets.";

    private static final int PROBE_SECONDS = 30;

    private BucketMap() {}

    static MapConfig config(String name) {
        return new MapConfig(name)
                .setInMemoryFormat(InMemoryFormat.OBJECT)
                .setBackupCount(1)
                .setStatisticsEnabled(false)
                .setMergePolicyConfig(new MergePolicyConfig(LaterTimeWins.class.getName(), 1));
    }

    /** Gives the map its own configuration unless one applies that will do. */
    static IMap<Integer, SharedShard> open(HazelcastInstance instance, String namespace) {
        // A star in the name would make its configuration a pattern.
        String name = PREFIX + URLEncoder.encode(namespace, UTF_8).replace("*", "%2A");
        if (!suits(instance.getConfig().findMapConfig(name))) {
            try {
                instance.getConfig().addMapConfig(config(name));
            } catch (com.hazelcast.config.InvalidConfigurationException e) {
                throw unsuitable(name, e);
            }
            if (!suits(instance.getConfig().findMapConfig(name))) {
                throw unsuitable(name, null);
            }
        }
        return instance.getMap(name);
    }

    /** Any member may come to own a shard, so each one has to have Weir's classes. */
    static void probeMembers(HazelcastInstance instance) {
        Map<Member, Future<Integer>> answers = instance.getExecutorService("dev.weir.probe")
                .submitToMembers(new VersionProbe(), MemberSelectors.DATA_MEMBER_SELECTOR);
        answers.forEach((member, answer) -> {
            try {
                int version = answer.get(PROBE_SECONDS, TimeUnit.SECONDS);
                if (version != Replica.FORMAT) {
                    throw Mismatch.ofVersion(version);
                }
            } catch (ExecutionException | TimeoutException e) {
                if (!instance.getCluster().getMembers().contains(member)) {
                    return;
                }
                throw new IllegalStateException(
                        "The Hazelcast member " + member.getAddress() + " cannot run Weir's code. Put weir-filter on"
                                + " the class path of every member and allow dev.weir in its deserialization filter,"
                                + " or set ratelimit.cluster.members so that Weir starts a member of its own.",
                        e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while probing the Hazelcast members", e);
            }
        });
    }

    private static boolean suits(MapConfig config) {
        return config.getInMemoryFormat() == InMemoryFormat.OBJECT
                && config.getBackupCount() > 0
                && config.getTimeToLiveSeconds() == 0
                && config.getMaxIdleSeconds() == 0
                && config.getMergePolicyConfig().getPolicy().equals(LaterTimeWins.class.getName());
    }

    private static IllegalStateException unsuitable(String name, @Nullable Exception cause) {
        return new IllegalStateException(
                "The Hazelcast map " + name + " needs in-memory-format OBJECT, a synchronous backup, no expiry and"
                        + " the merge policy " + LaterTimeWins.class.getName()
                        + ". Remove its configuration, and Weir adds the right one.",
                cause);
    }
}
