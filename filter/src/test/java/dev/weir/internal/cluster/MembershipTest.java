package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.config.MapConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.nio.serialization.genericrecord.GenericRecord;
import com.hazelcast.nio.serialization.genericrecord.GenericRecordBuilder;
import com.hazelcast.spi.impl.SerializationServiceSupport;
import dev.weir.Outcome;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.Rule;
import dev.weir.kit.Ports;
import dev.weir.testing.ForeignTypes;
import dev.weir.testing.Members;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way to a cluster, with real members on loopback. */
class MembershipTest {
    private static final int KEYS = 40;

    private final String namespace = "test-" + UUID.randomUUID();

    @Test
    void listedMembersShareACountThatOutlivesTheFirst() {
        int[] ports = {Ports.free(), Ports.free()};
        RateLimiter second;
        try (RateLimiter first = listed(ports[0], ports).build()) {
            expect(first, Outcome.ALLOWED);
            second = listed(ports[1], ports).build();
            expect(second, Outcome.LIMITED);
        }
        try (second) {
            expect(second, Outcome.LIMITED);
        }
    }

    @Test
    void anXmlFileWhosePortTheKeyOverrides(@TempDir Path directory) throws IOException {
        int[] ports = {Ports.free(), Ports.free()};
        Path xml = Files.writeString(directory.resolve("hazelcast.xml"), """
                <hazelcast xmlns="http://www.hazelcast.com/schema/config">
                  <network>
                    <port>%1$d</port>
                    <join><tcp-ip enabled="true"><members>127.0.0.1:%1$d,127.0.0.1:%2$d</members></tcp-ip></join>
                  </network>
                </hazelcast>
                """.formatted(ports[0], ports[1]));

        expectOneCount(
                limiter().set("ratelimit.cluster.config", xml.toString()),
                limiter().set("ratelimit.cluster.config", xml.toString()).set("ratelimit.cluster.port", "" + ports[1]));
    }

    @Test
    void aYamlFileJoinsListedMembers(@TempDir Path directory) throws IOException {
        int[] ports = {Ports.free(), Ports.free()};
        Path yaml = Files.writeString(directory.resolve("hazelcast.yaml"), """
                hazelcast:
                  cluster-name: shop
                  advanced-network:
                    enabled: true
                    member-server-socket-endpoint-config:
                      port:
                        port: %2$d
                    join:
                      tcp-ip:
                        enabled: true
                        member-list: ["127.0.0.1:%1$d", "127.0.0.1:%2$d"]
                """.formatted(ports[0], ports[1]));

        expectOneCount(
                listed(ports[0], ports).set("ratelimit.cluster.name", "shop"),
                limiter().set("ratelimit.cluster.config", yaml.toString()));
    }

    @Test
    void aNamedInstanceAndASuppliedOneWhichBothKeepRunning() {
        List<HazelcastInstance> members = Members.shared();

        expectOneCount(
                limiter().set("ratelimit.cluster.instance-name", members.get(0).getName()),
                limiter().hazelcast(members.get(1)));

        assertThat(members).allMatch(member -> member.getLifecycleService().isRunning());
        assertThat(members.get(1)
                        .getConfig()
                        .findMapConfig(BucketMap.PREFIX + namespace)
                        .getInMemoryFormat())
                .isEqualTo(InMemoryFormat.OBJECT);
    }

    @Test
    void aMapThatWouldCopyTheShardAtEachCallIsRefused() {
        HazelcastInstance member = Members.shared().get(0);
        member.getConfig().addMapConfig(new MapConfig(BucketMap.PREFIX + namespace));

        assertThatThrownBy(limiter().hazelcast(member)::build).hasMessageContaining("needs in-memory-format OBJECT");
    }

    @Test
    void aClusterWithAMemberThatCannotLoadWeirIsRefused() {
        List<HazelcastInstance> members = pairOfWhichTheSecond("dev.weir.", () -> {
            throw new IllegalStateException("No Weir here");
        });
        int port = members.get(1).getCluster().getLocalMember().getAddress().getPort();
        try {
            assertThatThrownBy(limiter().hazelcast(members.get(0))::build)
                    .hasMessageContainingAll(port + " cannot run Weir's code", "ratelimit.cluster.members");
        } finally {
            members.forEach(member -> member.getLifecycleService().terminate());
        }
    }

    @Test
    void aMemberThatDoesNotAnswerTheCheckDoesNotStopDeployment() {
        CompletableFuture<Void> woken = new CompletableFuture<>();
        List<HazelcastInstance> members = pairOfWhichTheSecond(VersionProbe.class.getName(), woken::join);
        try (RateLimiter limiter = limiter().hazelcast(members.get(0)).build()) {
            woken.complete(null);
            expect(limiter, Outcome.ALLOWED);
        } finally {
            woken.complete(null);
            members.forEach(member -> member.getLifecycleService().terminate());
        }
    }

    @Test
    void mistakesNameTheirKey() {
        assertThatThrownBy(limiter().set("ratelimit.cluster.instance-name", "absent")::build)
                .hasMessageContainingAll("ratelimit.cluster.instance-name", "no Hazelcast instance of that name");
        assertThatThrownBy(limiter().set("ratelimit.cluster.config", "absent.xml")::build)
                .hasMessageContainingAll("ratelimit.cluster.config", "absent.xml");
        assertThatThrownBy(listed(5701, 5701).set("ratelimit.cluster.bind", "0.0.0.0")::build)
                .hasMessageContainingAll("ratelimit.cluster.bind", "one address of this machine");
    }

    /** The sender has the application's classes and no filter; the receiver is Weir's own member. */
    @Test
    void ourMemberDeserializesNoClassOfTheApplication() {
        int port = Ports.free();
        SerializationService sender = new DefaultSerializationServiceBuilder().build();
        try (RateLimiter limiter = listed(port, port).build()) {
            HazelcastInstance member = Hazelcast.getAllHazelcastInstances().stream()
                    .filter(each ->
                            each.getCluster().getLocalMember().getAddress().getPort() == port)
                    .findFirst()
                    .orElseThrow();
            SerializationService receiver = ((SerializationServiceSupport) member).getSerializationService();

            for (Object foreign : List.of(
                    new ForeignTypes.JavaSerialized(),
                    new ForeignTypes.DataSerialized(),
                    new ForeignTypes.Externalized(),
                    new Random(1))) {
                assertThatThrownBy(() -> receiver.toObject(sender.toData(foreign)))
                        .hasStackTraceContaining(foreign.getClass().getName() + " is not allowed");
            }
            GenericRecord compact = GenericRecordBuilder.compact(ForeignTypes.Reflected.class.getName())
                    .setInt32("value", 1)
                    .build();
            assertThat(receiver.<Object>toObject(receiver.toData(compact))).isInstanceOf(GenericRecord.class);
            assertThat(receiver.<Object>toObject(sender.toData(new IllegalStateException("an error"))))
                    .isInstanceOf(IllegalStateException.class);
            expect(limiter, Outcome.ALLOWED);
        }
    }

    /** The second member does that before it loads a class whose name has that prefix. */
    private static List<HazelcastInstance> pairOfWhichTheSecond(String prefix, Runnable action) {
        List<Integer> ports = Ports.free(2);
        ClassLoader loader = new ClassLoader(MembershipTest.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith(prefix)) {
                    action.run();
                }
                return super.loadClass(name, resolve);
            }
        };
        return List.of(
                Hazelcast.newHazelcastInstance(Members.config(ports.get(0), ports)),
                Hazelcast.newHazelcastInstance(
                        Members.config(ports.get(1), ports).setClassLoader(loader)));
    }

    private static void expectOneCount(RateLimiterBuilder one, RateLimiterBuilder other) {
        try (RateLimiter first = one.build();
                RateLimiter second = other.build()) {
            expect(first, Outcome.ALLOWED);
            expect(second, Outcome.LIMITED);
        }
    }

    private static void expect(RateLimiter limiter, Outcome outcome) {
        assertThat(IntStream.range(0, KEYS)
                        .mapToObj(key -> limiter.check("once", "key" + key).outcome()))
                .containsOnly(outcome);
    }

    private RateLimiterBuilder listed(int port, int... members) {
        return limiter()
                .set("ratelimit.cluster.port", String.valueOf(port))
                .set(
                        "ratelimit.cluster.members",
                        String.join(
                                ",",
                                Arrays.stream(members)
                                        .mapToObj(each -> "127.0.0.1:" + each)
                                        .toList()));
    }

    /** A decision that the cluster does not make is refused, so it cannot pass for a shared one. */
    private RateLimiterBuilder limiter() {
        return RateLimiter.builder()
                .set("ratelimit.namespace", namespace)
                .set("ratelimit.store.timeout", "30s")
                .set("ratelimit.store.on-failure", "reject")
                .rule(Rule.named("once").limit("1/1d"));
    }
}
