package dev.weir.http;

import dev.weir.kit.JettyServer;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The two servers that all tests share. */
final class Servers implements AutoCloseable {
    /** Held, since a logger that is collected forgets its level. */
    private final Logger jetty = Logger.getLogger("org.eclipse.jetty");

    private final List<JettyServer> nodes;

    Servers() {
        jetty.setLevel(Level.SEVERE);
        nodes = List.of(JettyServer.lax(), JettyServer.lax());
    }

    JettyServer node(int index) {
        return nodes.get(index);
    }

    @Override
    public void close() {
        nodes.forEach(JettyServer::close);
    }
}
