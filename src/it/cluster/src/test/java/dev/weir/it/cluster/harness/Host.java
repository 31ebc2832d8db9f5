package dev.weir.it.cluster.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;

/**
 * Where a node runs.
 *
 * @param launcher goes in front of the node's command
 */
public record Host(List<String> launcher, String httpAddress, String memberAddress, int memberPort) {
    static Host loopback() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return new Host(List.of(), "127.0.0.1", "127.0.0.1", socket.getLocalPort());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String member() {
        return memberAddress + ":" + memberPort;
    }

    /** Runs one command on this host, and returns its output. */
    public String run(String command) {
        return Commands.run(String.join(" ", launcher) + " " + command);
    }
}
