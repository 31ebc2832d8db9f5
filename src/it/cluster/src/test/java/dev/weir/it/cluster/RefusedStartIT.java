package dev.weir.it.cluster;

import static dev.weir.it.cluster.harness.Cluster.LONG_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.harness.Cluster;
import dev.weir.it.cluster.harness.Crowd;
import dev.weir.it.cluster.harness.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A node that cannot count with the others does not deploy, and leaves them as they were. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RefusedStartIT {
    private final Cluster cluster = Cluster.onLoopback("refused", 2, LONG_DEADLINE);
    private List<Node> running;
    private Crowd blocked;

    @BeforeAll
    void start() {
        running = cluster.startFirst(1);
        blocked = new Crowd(1).spendExactly(running);
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    @Test
    void anotherShardCount() {
        expectFailure(
                cluster.launch(1, "-Dratelimit.cluster.shards=8"),
                "ratelimit.cluster.shards is 8 on this node, but the cluster has 1");
    }

    @Test
    void anotherFormatVersion(@TempDir Path release) throws IOException {
        compileNextVersion(release);
        expectFailure(cluster.launch(cluster.hosts().get(1).withFirst(release)), "and this node version 99");
    }

    @Test
    void aBusyPort() throws IOException {
        int port = cluster.hosts().get(1).memberPort();
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            expectFailure(
                    cluster.launch(1), "The Hazelcast member did not start on 127.0.0.1, port " + taken.getLocalPort());
        }
    }

    private void expectFailure(Node node, String message) {
        assertThat(node.awaitFailure()).contains(message);
        Cluster.awaitSettled(running);
        blocked.assertBlocked(running);
    }

    /** A release that speaks neither version of the messages. Its format is a constant, so all its users are compiled. */
    private static void compileNextVersion(Path release) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", release.toString()));
        for (String name :
                List.of("share/Wire", "share/Replica", "share/Mismatch", "cluster/VersionProbe", "cluster/BucketMap")) {
            Path source = Path.of(System.getProperty("filter.sources"), "dev/weir/internal", name + ".java");
            String text = Files.readString(source)
                    .replace("int FORMAT = 1;", "int FORMAT = 99;")
                    .replace("FIRST(1)", "FIRST(98)")
                    .replace("SECOND(2)", "SECOND(99)");
            arguments.add(Files.writeString(release.resolve(source.getFileName()), text)
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }
}
