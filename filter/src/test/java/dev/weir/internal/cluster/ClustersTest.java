package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.BuildInfoProvider;
import com.hazelcast.instance.impl.DefaultOutOfMemoryHandler;
import com.hazelcast.instance.impl.OutOfMemoryErrorDispatcher;
import dev.weir.internal.config.ClusterSettings;
import dev.weir.kit.Ports;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What a node knows of its member and its peers, with real members on loopback. */
@Isolated("It tells every Hazelcast member in the JVM that the heap is full")
class ClustersTest {
    @Test
    void withoutHazelcastOnlyAClusterSettingFailsAndSaysWhatToAdd() throws Exception {
        URL[] weir = {Clusters.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader bare = new URLClassLoader(weir, ClassLoader.getPlatformClassLoader())) {
            assertThat(joinWithin(bare, List.of())).isNull();

            String version = BuildInfoProvider.getBuildInfo().getVersion();
            assertThatThrownBy(() -> joinWithin(bare, List.of("127.0.0.1")))
                    .cause()
                    .hasMessageContainingAll(
                            "<artifactId>hazelcast</artifactId>",
                            "<version>" + version + "</version>",
                            "implementation(\"com.hazelcast:hazelcast:" + version + "\")");
        }
    }

    @Test
    void aPortWithNoWayToAClusterIsAMistake() {
        ClusterSettings settings = new ClusterSettings(List.of(), null, null, null, 5701, null, null, null, true);

        assertThatThrownBy(() -> Clusters.join(settings, "/", null, null)).hasMessageContaining("apply only with");
    }

    @Test
    void aListedPeerIsMissingUntilItJoins() {
        List<Integer> ports = Ports.free(2);
        try (Membership first = join(ports.get(0), ports)) {
            assertThat(first.missesPeers()).isTrue();
            assertThat(first.members()).isEqualTo(1);
            try (Membership second = join(ports.get(1), ports)) {
                assertThat(second.missesPeers()).isFalse();
                await("the second member", () -> first.members() == 2 && !first.missesPeers());
            }
        }
    }

    @Test
    void anUnlistedPeerIsMissedOnlyIfItDidNotLeaveCleanly() {
        List<Integer> ports = Ports.free(3);
        List<Integer> seed = ports.subList(0, 1);
        try (Membership first = join(ports.get(0), seed)) {
            try (Membership leaving = join(ports.get(1), seed)) {
                share(leaving);
            }
            await("the departure", () -> first.members() == 1 && !first.missesPeers());

            try (Membership crashing = join(ports.get(2), seed)) {
                share(crashing).getLifecycleService().terminate();
            }
            await("the loss", () -> first.members() == 1 && first.missesPeers());
        }
    }

    @Test
    void aMemberThatHasStoppedIsReplaced() {
        int port = Ports.free();
        try (Membership membership = join(port, List.of(port))) {
            CompletableFuture<HazelcastInstance> replacement = new CompletableFuture<>();
            membership.onReplaced(replacement::complete);

            membership.member().join().getLifecycleService().terminate();

            await("a new member", replacement::isDone);
            assertThat(replacement.join().getLifecycleService().isRunning()).isTrue();
        }
        assertThat(Ports.isFree(port)).isTrue();
    }

    @Test
    void aFullHeapDoesNotStopOurMember() {
        int port = Ports.free();
        try (Membership membership = join(port, List.of(port))) {
            CompletableFuture<List<HazelcastInstance>> doomed = new CompletableFuture<>();
            Hazelcast.setOutOfMemoryHandler(new DefaultOutOfMemoryHandler() {
                @Override
                public void onOutOfMemory(OutOfMemoryError error, HazelcastInstance[] members) {
                    doomed.complete(List.of(members));
                }
            });
            try {
                OutOfMemoryErrorDispatcher.onOutOfMemory(new OutOfMemoryError("GC overhead limit exceeded"));
            } finally {
                Hazelcast.setOutOfMemoryHandler(new DefaultOutOfMemoryHandler());
            }

            assertThat(doomed.join())
                    .extracting(HazelcastInstance::getName)
                    .doesNotContain(membership.member().join().getName());
        }
    }

    @Test
    void aMemberThatWasFoundByNameLeavesNoThread() {
        ThreadGroup group = new ThreadGroup("member");
        ClusterSettings settings =
                new ClusterSettings(List.of(), "localhost", null, null, Ports.free(), "127.0.0.1", null, null, true);

        CompletableFuture.runAsync(
                        () -> {
                            try (Membership membership = Clusters.join(settings, "/", null, null)) {
                                assertThat(membership.members()).isEqualTo(1);
                                assertThat(keepingTheJvmAlive(group)).isNotEmpty();
                            }
                        },
                        task -> new Thread(group, task).start())
                .join();

        // The wait is shorter than the minute for which a pool keeps an idle thread.
        await("the threads' end", () -> keepingTheJvmAlive(group).isEmpty());
    }

    private static List<Thread> keepingTheJvmAlive(ThreadGroup group) {
        Set<Thread> all = Thread.getAllStackTraces().keySet();
        return all.stream()
                .filter(thread -> group.equals(thread.getThreadGroup()) && !thread.isDaemon())
                .toList();
    }

    /** Returns the member once it owns its part of the partitions. */
    private static HazelcastInstance share(Membership membership) {
        HazelcastInstance member = membership.member().join();
        member.getMap("any").get(1);
        await(
                "the migration",
                () -> member.getPartitionService().isClusterSafe()
                        && member.getPartitionService().getPartitions().stream()
                                .anyMatch(partition -> partition.getOwner().localMember()));
        return member;
    }

    private static Membership join(int port, List<Integer> listed) {
        List<String> members = listed.stream().map(each -> "127.0.0.1:" + each).toList();
        return Clusters.join(
                new ClusterSettings(members, null, null, null, port, null, null, null, true), "/", null, null);
    }

    private static void await(String event, Callable<Boolean> happened) {
        Awaitility.await(event).atMost(Duration.ofSeconds(45)).until(happened);
    }

    private static Object joinWithin(ClassLoader loader, List<String> members) throws ReflectiveOperationException {
        Class<?> type = loader.loadClass(ClusterSettings.class.getName());
        Class<?>[] components = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        Object settings =
                type.getConstructor(components).newInstance(members, null, null, null, null, null, null, null, true);
        return loader.loadClass(Clusters.class.getName())
                .getMethod("join", type, String.class, Object.class, LongSupplier.class)
                .invoke(null, settings, "/", null, null);
    }
}
