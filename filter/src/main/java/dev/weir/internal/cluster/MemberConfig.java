package dev.weir.internal.cluster;

import com.hazelcast.config.Config;
import com.hazelcast.config.InterfacesConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.config.ServerSocketEndpointConfig;
import com.hazelcast.instance.EndpointQualifier;
import dev.weir.internal.config.ClusterSettings;
import dev.weir.internal.config.MemberAddress;
import dev.weir.internal.text.Text;
import java.io.FileNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The configuration of Weir's own member: Hazelcast's defaults reach out, listen everywhere and notice faults late. */
final class MemberConfig {
    /** Where the member listens. With an interface list in its place, Hazelcast would ignore peers listed by name. */
    static final String BIND = "hazelcast.local.localAddress";

    private static final int PARTITIONS = 61;
    private static final int CONNECT_SECONDS = 3;

    /** A configuration file may set any of these otherwise. */
    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            Map.entry("hazelcast.phone.home.enabled", "false"),
            Map.entry("hazelcast.socket.bind.any", "false"),
            // The hook would stop the member while the server still drains requests. Closing the limiter stops it.
            Map.entry("hazelcast.shutdownhook.enabled", "false"),
            Map.entry("hazelcast.graceful.shutdown.max.wait", "30"),
            Map.entry("hazelcast.partition.count", String.valueOf(PARTITIONS)),
            Map.entry("hazelcast.heartbeat.interval.seconds", "1"),
            Map.entry("hazelcast.max.no.heartbeat.seconds", "8"),
            Map.entry("hazelcast.merge.first.run.delay.seconds", "5"),
            Map.entry("hazelcast.merge.next.run.delay.seconds", "5"),
            Map.entry("hazelcast.socket.connect.timeout.seconds", String.valueOf(CONNECT_SECONDS)),
            // A shard takes no batch while it moves, and shards that move together slow each other down.
            Map.entry("hazelcast.partition.max.parallel.migrations", "1"),
            // A batch that meets a migration is retried, by default after pauses that grow to half a second.
            Map.entry("hazelcast.invocation.retry.pause.millis", "20"),
            Map.entry("hazelcast.invocation.max.retry.count", "1500"),
            // This is also how many times, with the pause above, a new master asks a member to accept it. The tries
            // have to last until that member has missed the old master too, or a healthy member is thrown out.
            Map.entry("hazelcast.mastership.claim.timeout.seconds", "600"),
            // Batches are few and each has callers waiting, so every hand-over between threads shows in the latency.
            Map.entry("hazelcast.operation.response.thread.count", "0"),
            Map.entry("hazelcast.wait.seconds.before.join", "0"),
            Map.entry("hazelcast.max.wait.seconds.before.join", "1"),
            Map.entry("hazelcast.health.monitoring.level", "OFF"));

    private MemberConfig() {}

    static Config from(ClusterSettings settings, @Nullable ClassLoader application, ClassLoader member) {
        String file = settings.configFile();
        Config config = file == null ? withoutFile() : load(file, application);
        PROPERTIES.forEach(config.getProperties()::putIfAbsent);
        config.addMapConfig(BucketMap.config(BucketMap.PREFIX + "*"));
        if (settings.name() != null || config.getClusterName().equals(Config.DEFAULT_CLUSTER_NAME)) {
            config.setClusterName(Objects.requireNonNullElse(settings.name(), "weir"));
        }
        if (config.getSerializationConfig().getJavaSerializationFilterConfig() == null) {
            OwnTypesLoader ownTypes = new OwnTypesLoader(member);
            config.setClassLoader(ownTypes)
                    .getSerializationConfig()
                    .setJavaSerializationFilterConfig(ownTypes.javaFilter());
        } else {
            config.setClassLoader(member);
        }
        if (config.getAdvancedNetworkConfig().isEnabled()) {
            ServerSocketEndpointConfig endpoint = memberEndpoint(config).setPortAutoIncrement(false);
            endpoint.setPort(Objects.requireNonNullElse(settings.port(), endpoint.getPort()));
            configureJoin(config, settings, config.getAdvancedNetworkConfig().getJoin(), endpoint.getInterfaces());
        } else {
            NetworkConfig network = config.getNetworkConfig().setPortAutoIncrement(false);
            network.setPort(Objects.requireNonNullElse(settings.port(), network.getPort()));
            configureJoin(config, settings, network.getJoin(), network.getInterfaces());
        }
        return config;
    }

    static int port(Config config) {
        return config.getAdvancedNetworkConfig().isEnabled()
                ? memberEndpoint(config).getPort()
                : config.getNetworkConfig().getPort();
    }

    /**
     * The port speaks the members' protocol alone. On Hazelcast's usual port for all protocols, an I/O thread spins and
     * starves its other connections for as long as a peer that is starting or hung has accepted one but not answered.
     */
    private static Config withoutFile() {
        // Batches are few, and one thread has fewer wake-ups than three.
        Config config = new Config().setProperty("hazelcast.io.thread.count", "1");
        config.getMetricsConfig().setEnabled(false);
        config.getAdvancedNetworkConfig().setEnabled(true);
        memberEndpoint(config).setSocketConnectTimeoutSeconds(CONNECT_SECONDS);
        return config;
    }

    private static ServerSocketEndpointConfig memberEndpoint(Config config) {
        return (ServerSocketEndpointConfig) Objects.requireNonNull(
                config.getAdvancedNetworkConfig().getEndpointConfigs().get(EndpointQualifier.MEMBER));
    }

    private static void configureJoin(
            Config config, ClusterSettings settings, JoinConfig join, InterfacesConfig interfaces) {
        int port = port(config);
        join.getAutoDetectionConfig().setEnabled(false);
        if (settings.dns() != null) {
            join.getKubernetesConfig()
                    .setEnabled(true)
                    .setProperty("service-dns", settings.dns())
                    .setProperty("service-port", String.valueOf(port));
        } else if (!settings.members().isEmpty()) {
            join.getTcpIpConfig().setEnabled(true).setMembers(settings.members());
        }
        // Given a host alone, Hazelcast would try several of its ports.
        List<MemberAddress> members = join.getTcpIpConfig().getMembers().stream()
                .map(member -> MemberAddress.parse(member, port))
                .toList();
        join.getTcpIpConfig()
                .setMembers(members.stream().map(MemberAddress::toString).toList());
        boolean fileBinds = interfaces.isEnabled() || config.getProperty(BIND) != null;
        if (settings.bind() != null || !fileBinds) {
            config.setProperty(BIND, BindAddress.choose(settings.bind(), members, port));
        }
    }

    private static Config load(String file, @Nullable ClassLoader application) {
        try {
            return Files.exists(Path.of(file)) || application == null || application.getResource(file) == null
                    ? Config.loadFromFile(Path.of(file).toFile())
                    : Config.loadFromClasspath(application, file);
        } catch (FileNotFoundException | RuntimeException e) {
            throw new IllegalArgumentException(
                    "ratelimit.cluster.config = " + Text.quote(file) + ": expected a Hazelcast XML or YAML file, on"
                            + " disk or on the class path: " + e.getMessage(),
                    e);
        }
    }
}
