package dev.weir.sample.launch;

import static java.util.stream.Collectors.joining;

import dev.weir.sample.DataDirectory;
import dev.weir.sample.Nodes;
import dev.weir.sample.Nodes.Node;
import dev.weir.sample.Startup;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;

/** Starts one node of the sample, which joins those that already run. */
public final class Launcher {
    private Launcher() {}

    /** Takes the HTTP port and the WAR. */
    public static void main(String[] args) throws Exception {
        WarServer server;
        try {
            server = new WarServer(Integer.parseInt(args[0]));
        } catch (IOException e) {
            String cause = e.getCause() instanceof BindException bind ? bind.getMessage() : e.getMessage();
            System.err.println("Cannot use port " + args[0] + ": " + cause + ". Name another: sample-war/run PORT");
            System.exit(1);
            return;
        }
        Nodes nodes = new Nodes();
        Node self = new Node(server.port(), freePort(), false);
        // Writing comes before reading, so that of two nodes that start together at least one sees the other.
        nodes.put(self);
        List<Node> running = nodes.running();
        if (running.equals(List.of(self))) {
            // A new cluster has the forms that the documentation describes, and a new token.
            new DataDirectory("forms").clear();
            new DataDirectory("owner").clear();
        }
        Object token = server.serve(args[1], clusterSettings(self, running))
                .getServletContext()
                .getAttribute(Startup.TOKEN);
        nodes.put(new Node(self.httpPort(), self.memberPort(), true));
        System.out.printf("""

                  Owner's page  %1$sowner.html#%2$s
                  Four times    curl -i -X POST %1$sf/contact
                  Nodes         %3$s (sample-war/run PORT adds one; Ctrl-C stops this one)

                Serving %1$s
                """, server.url(), token, running.size());
    }

    private static Map<String, String> clusterSettings(Node self, List<Node> running) {
        String members = running.stream()
                .map(node -> WarServer.HOST + ":" + node.memberPort())
                .collect(joining(", "));
        return Map.of(
                "ratelimit.cluster.name",
                "weir-sample",
                "ratelimit.cluster.bind",
                WarServer.HOST,
                "ratelimit.cluster.port",
                String.valueOf(self.memberPort()),
                "ratelimit.cluster.members",
                members);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
