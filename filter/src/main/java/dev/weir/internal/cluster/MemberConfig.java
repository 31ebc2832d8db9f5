package dev.weir.internal.cluster;

import com.hazelcast.config.Config;
import com.hazelcast.config.ConfigXmlGenerator;
import com.hazelcast.config.InterfacesConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.config.ServerSocketEndpointConfig;
import com.hazelcast.config.TcpIpConfig;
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
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The configuration of Weir's own member: Hazelcast's defaults reach out, listen everywhere and notice faults late. */
final class MemberConfig {
    /** Where the member listens. With an interface list in its place, Hazelcast would ignore peers listed by name. */
    static final String BIND = "hazelcast.local.localAddress";

    private static final int PARTITIONS = 61;
    private static final String PUBLIC = "hazelcast.local.publicAddress";
    private static final String BIND_ANY = "hazelcast.socket.bind.any";
    private static final String CONNECT_SECONDS = "hazelcast.socket.connect.timeout.seconds";

    /** A configuration file or a system property may set any of these otherwise. */
    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            Map.entry("hazelcast.phone.home.enabled", "false"),
            Map.entry(BIND_ANY, "false"),
            // The hook would stop the member while the server still drains requests. Closing the limiter stops it.
            Map.entry("hazelcast.shutdownhook.enabled", "false"),
            Map.entry("hazelcast.graceful.shutdown.max.wait", "30"),
            Map.entry("hazelcast.partition.count", String.valueOf(PARTITIONS)),
            Map.entry("hazelcast.heartbeat.interval.seconds", "1"),
            Map.entry("hazelcast.max.no.heartbeat.seconds", "8"),
            Map.entry("hazelcast.merge.first.run.delay.seconds", "5"),
            Map.entry("hazelcast.merge.next.run.delay.seconds", "5"),
            Map.entry(CONNECT_SECONDS, "3"),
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
            Map.entry("hazelcast.max.wait.seconds.before.join", "1"),
            Map.entry("hazelcast.health.monitoring.level", "OFF"));

    private final ClusterSettings settings;
    private final @Nullable PayaraGrid grid;
    private final @Nullable LongSupplier customClock;
    private final @Nullable ClassLoader application = Thread.currentThread().getContextClassLoader();

    /** @param grid if the member runs beside one */
    MemberConfig(ClusterSettings settings, @Nullable PayaraGrid grid, @Nullable LongSupplier customClock) {
        this.settings = settings;
        this.grid = grid;
        this.customClock = customClock;
    }

    /** Returns a configuration for one member. */
    Config create() {
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        ClassLoader loader = new MemberClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return create(loader);
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    private Config create(ClassLoader loader) {
        String file = settings.configFile();
        Config config = file == null ? withoutFile() : load(file);
        PROPERTIES.forEach((key, value) -> setUnlessGiven(config, key, value));
        if (config.getInstanceName() == null) {
            // It shows in the names of the member's threads.
            config.setInstanceName("weir-" + UUID.randomUUID().toString().substring(0, 8));
        }
        config.addMapConfig(BucketMap.config(BucketMap.PREFIX + "*"));
        if (customClock != null) {
            config.getUserContext().put(SharedShard.CLOCK, customClock);
        }
        if (settings.name() != null || config.getClusterName().equals(Config.DEFAULT_CLUSTER_NAME)) {
            config.setClusterName(
                    Objects.requireNonNullElseGet(settings.name(), () -> grid == null ? "weir" : grid.clusterName()));
        }
        if (config.getSerializationConfig().getJavaSerializationFilterConfig() == null) {
            String named = file == null ? "" : new ConfigXmlGenerator(false).generate(config);
            OwnTypesLoader ownTypes = new OwnTypesLoader(loader, named);
            config.setClassLoader(ownTypes)
                    .getSerializationConfig()
                    .setJavaSerializationFilterConfig(ownTypes.javaFilter());
        } else {
            config.setClassLoader(loader);
        }
        configureNetwork(config);
        return config;
    }

    static int port(Config config) {
        return config.getAdvancedNetworkConfig().isEnabled()
                ? memberEndpoint(config).getPort()
                : config.getNetworkConfig().getPort();
    }

    /** Has the system pick a free port. */
    static void useAnyPort(Config config) {
        if (config.getAdvancedNetworkConfig().isEnabled()) {
            memberEndpoint(config).setPort(0);
        } else {
            config.getNetworkConfig().setPort(0);
        }
    }

    static TcpIpConfig tcpIp(Config config) {
        return join(config).getTcpIpConfig();
    }

    /** Each has a port: given a host alone, Hazelcast would try several. */
    static List<MemberAddress> listed(Config config) {
        return tcpIp(config).isEnabled()
                ? tcpIp(config).getMembers().stream()
                        .map(member -> MemberAddress.parse(member, port(config)))
                        .toList()
                : List.of();
    }

    /**
     * The port speaks the members' protocol alone. On Hazelcast's usual port for all protocols, an I/O thread spins and
     * starves its other connections for as long as a peer that is starting or hung has accepted one but not answered.
     */
    private Config withoutFile() {
        Config config = new Config();
        // Batches are few, and one thread has fewer wake-ups than three.
        setUnlessGiven(config, "hazelcast.io.thread.count", "1");
        config.getMetricsConfig().setEnabled(false);
        config.getAdvancedNetworkConfig().setEnabled(true);
        tcpIp(config).setEnabled(true).setMembers(settings.members());
        if (grid != null) {
            useAnyPort(config);
            // System properties that say where to listen are meant for the grid.
            String bind = BindAddress.beside(settings.bind(), grid.host());
            config.setProperty(BIND, bind).setProperty(BIND_ANY, "false").setProperty(PUBLIC, grid.host());
        }
        return config;
    }

    private void configureNetwork(Config config) {
        InterfacesConfig interfaces;
        if (config.getAdvancedNetworkConfig().isEnabled()) {
            ServerSocketEndpointConfig endpoint = memberEndpoint(config).setPortAutoIncrement(false);
            endpoint.setPort(Objects.requireNonNullElse(settings.port(), endpoint.getPort()));
            // An endpoint ignores the property, and by default never times out.
            if (endpoint.getSocketConnectTimeoutSeconds() == 0) {
                endpoint.setSocketConnectTimeoutSeconds(Integer.parseInt(config.getProperty(CONNECT_SECONDS)));
            }
            interfaces = endpoint.getInterfaces();
        } else {
            NetworkConfig network = config.getNetworkConfig().setPortAutoIncrement(false);
            network.setPort(Objects.requireNonNullElse(settings.port(), network.getPort()));
            interfaces = network.getInterfaces();
        }
        join(config).getAutoDetectionConfig().setEnabled(false);
        // A discovery plug-in gets this long to look, and Hazelcast 5.3 does not ask it at all in no time.
        setUnlessGiven(
                config, "hazelcast.wait.seconds.before.join", tcpIp(config).isEnabled() ? "0" : "1");
        if (settings.bind() != null || (!interfaces.isEnabled() && config.getProperty(BIND) == null)) {
            config.setProperty(BIND, BindAddress.choose(settings.bind(), listed(config), port(config)));
        }
    }

    /** Hazelcast's getter falls back on the system property, which a value set here would hide. */
    private static void setUnlessGiven(Config config, String key, String value) {
        if (config.getProperty(key) == null) {
            config.setProperty(key, value);
        }
    }

    private static JoinConfig join(Config config) {
        return config.getAdvancedNetworkConfig().isEnabled()
                ? config.getAdvancedNetworkConfig().getJoin()
                : config.getNetworkConfig().getJoin();
    }

    private static ServerSocketEndpointConfig memberEndpoint(Config config) {
        return (ServerSocketEndpointConfig) Objects.requireNonNull(
                config.getAdvancedNetworkConfig().getEndpointConfigs().get(EndpointQualifier.MEMBER));
    }

    private Config load(String file) {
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
