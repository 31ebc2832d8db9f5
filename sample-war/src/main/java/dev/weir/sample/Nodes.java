package dev.weir.sample;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The sample's nodes on this machine, so that a new one finds the cluster and the front page can reach them all. */
public final class Nodes {
    /** The ports of a node's web server and of its Hazelcast member, and whether it has finished starting. */
    public record Node(int httpPort, int memberPort, boolean serves) {}

    private final DataDirectory directory = new DataDirectory("nodes");

    /** Lists this process for as long as it lives, in place of what was listed for its port. */
    public void put(Node node) {
        directory.write(
                String.valueOf(node.httpPort()),
                node.memberPort() + " " + ProcessHandle.current().pid() + " " + started(ProcessHandle.current()) + " "
                        + node.serves());
    }

    /** The nodes whose process is alive, by port. */
    public List<Node> running() {
        return directory.names().stream()
                .flatMap(httpPort -> directory.read(httpPort).flatMap(entry -> ifAlive(httpPort, entry)).stream())
                .sorted(Comparator.comparingInt(Node::httpPort))
                .toList();
    }

    private static Optional<Node> ifAlive(String httpPort, String entry) {
        String[] parts = entry.split(" ", -1);
        return ProcessHandle.of(Long.parseLong(parts[1]))
                .filter(process -> Math.abs(started(process) - Long.parseLong(parts[2])) <= 2)
                .map(process ->
                        new Node(Integer.parseInt(httpPort), Integer.parseInt(parts[0]), entry.endsWith("true")));
    }

    /** Tells a process from a later one with the same id. Two JVMs may reckon it a second apart. */
    private static long started(ProcessHandle process) {
        return process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
    }
}
