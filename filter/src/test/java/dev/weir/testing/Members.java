package dev.weir.testing;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.kit.Ports;
import java.util.List;

/** Two real Hazelcast members on loopback, started once and shared by all tests. They end with the JVM. */
public final class Members {
    private Members() {}

    public static List<HazelcastInstance> shared() {
        return Shared.MEMBERS;
    }

    /** A member as an application would configure it, which reaches out to nothing but those loopback ports. */
    public static Config config(int port, List<Integer> ports) {
        Config config = new Config()
                .setClusterName("test-" + ports.get(0))
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.wait.seconds.before.join", "0")
                .setProperty("hazelcast.logging.type", "none");
        config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        ports.forEach(each -> join.getTcpIpConfig().setEnabled(true).addMember("127.0.0.1:" + each));
        return config;
    }

    private static final class Shared {
        static final List<Integer> PORTS = List.of(Ports.free(), Ports.free());
        static final List<HazelcastInstance> MEMBERS = PORTS.stream()
                .map(port -> Hazelcast.newHazelcastInstance(config(port, PORTS)))
                .toList();
    }
}
