package dev.weir.sample.launch;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.logging.LogManager;
import org.eclipse.jetty.ee10.webapp.WebAppContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Embedded Jetty on loopback, with one WAR at the root. It knows nothing of Weir. */
public final class WarServer {
    static final String HOST = "127.0.0.1";

    private final Server jetty;
    private final ServerConnector connector;

    /** Takes the port at once, so that a busy one is noticed before anything else starts. */
    WarServer(int port) throws IOException {
        try (InputStream logging = WarServer.class.getResourceAsStream("logging.properties")) {
            LogManager.getLogManager().readConfiguration(logging);
        }
        jetty = new Server();
        connector = new ServerConnector(jetty);
        connector.setHost(HOST);
        connector.setPort(port);
        jetty.addConnector(connector);
        connector.open();
    }

    /** Serves any WAR as it is. Takes the port and the file. */
    public static void main(String[] args) throws Exception {
        WarServer server = new WarServer(Integer.parseInt(args[0]));
        server.serve(args[1], Map.of());
        System.out.println("Serving " + server.url());
    }

    int port() {
        return connector.getLocalPort();
    }

    String url() {
        return "http://" + HOST + ":" + port() + "/";
    }

    WebAppContext serve(String war, Map<String, String> contextParameters) throws Exception {
        WebAppContext app = new WebAppContext(war, "/");
        app.getInitParams().putAll(contextParameters);
        app.setThrowUnavailableOnStartupException(true);
        jetty.setHandler(app);
        jetty.setStopAtShutdown(true);
        jetty.start();
        return app;
    }
}
