package dev.weir.bench.measure;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import java.util.List;

/** The Hazelcast members that the benchmark starts itself. */
public final class Members {
    private Members() {}

    /** A member on loopback {@code port}, which joins those on the other {@code ports} and no others. */
    public static Config config(int port, List<Integer> ports) {
        Config config = new Config()
                .setClusterName("bench-" + ports.get(0))
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.wait.seconds.before.join", "0")
                // Weir's own member has these two, and they make Bucket4j faster as well.
                .setProperty("hazelcast.operation.response.thread.count", "0")
                .setProperty("hazelcast.io.thread.count", "1")
                .setProperty("hazelcast.shutdownhook.enabled", "false");
        config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(true);
        ports.forEach(member -> join.getTcpIpConfig().addMember("127.0.0.1:" + member));
        return config;
    }
}
