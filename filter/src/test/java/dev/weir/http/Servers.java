package dev.weir.http;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The two servers that all tests share, and their Hazelcast members, which start when a test first needs them. */
final class Servers implements AutoCloseable {
    /** Held, since a logger that is collected forgets its level. */
    private final List<Logger> quiet =
            List.of(Logger.getLogger("org.eclipse.jetty"), Logger.getLogger("com.hazelcast"));

    private final List<Node> nodes;
    private final List<HazelcastInstance> members = new ArrayList<>();

    Servers() {
        quiet.forEach(logger -> logger.setLevel(Level.SEVERE));
        try {
            nodes = List.of(new Node(), new Node());
        } catch (Exception e) {
            throw new IllegalStateException("Jetty did not start", e);
        }
    }

    Node node(int index) {
        return nodes.get(index);
    }

    HazelcastInstance member(int index) throws IOException {
        String cluster = UUID.randomUUID().toString();
        while (members.size() < nodes.size()) {
            members.add(Hazelcast.newHazelcastInstance(loopbackOnly(cluster)));
        }
        return members.get(index);
    }

    @Override
    @SuppressWarnings("CatchAndPrintStackTrace") // The other server still has to stop.
    public void close() {
        members.forEach(member -> member.getLifecycleService().terminate());
        for (Node node : nodes) {
            try {
                node.stop();
            } catch (Exception e) {
                e.printStackTrace();
            }
        }
    }

    private Config loopbackOnly(String cluster) throws IOException {
        Config config = new Config()
                .setClusterName(cluster)
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.partition.count", "7")
                .setProperty("hazelcast.wait.seconds.before.join", "0");
        config.getMetricsConfig().setEnabled(false);
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        int first = members.isEmpty()
                ? port
                : members.get(0).getCluster().getLocalMember().getAddress().getPort();
        join.getTcpIpConfig().setEnabled(true).addMember("127.0.0.1:" + first);
        return config;
    }
}
