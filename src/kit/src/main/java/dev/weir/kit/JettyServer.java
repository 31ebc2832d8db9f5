package dev.weir.kit;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ProxyConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.ThreadPool;

/** A running Jetty in this JVM, on which applications come and go. The suite that uses it brings Jetty. */
public final class JettyServer implements AutoCloseable {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Server server;
    private final ContextHandlerCollection contexts = new ContextHandlerCollection();
    private final ServerConnector connector;
    private final boolean lax;

    private JettyServer(Server server, InetSocketAddress address, boolean lax, ConnectionFactory... protocols) {
        this.server = server;
        this.lax = lax;
        connector = new ServerConnector(server, protocols);
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setAcceptQueueSize(1024);
        server.addConnector(connector);
        server.setHandler(contexts);
        LifeCycle.start(server);
    }

    /** Starts one with Jetty's defaults, on a free port of loopback. */
    public static JettyServer start() {
        return start(ANY_PORT);
    }

    public static JettyServer start(InetSocketAddress address) {
        return new JettyServer(new Server(), address, false, new HttpConnectionFactory());
    }

    public static JettyServer start(ThreadPool threads) {
        return new JettyServer(new Server(threads), ANY_PORT, false, new HttpConnectionFactory());
    }

    /** Starts one that speaks these protocols, on a free port of loopback. */
    public static JettyServer speaking(ConnectionFactory... protocols) {
        return new JettyServer(new Server(), ANY_PORT, false, protocols);
    }

    /**
     * Starts one that lets every spelling of a path through, as the laxest container would. It expects the PROXY
     * protocol, so each call must say whom it is {@linkplain Call#from from}.
     */
    public static JettyServer lax() {
        HttpConfiguration http = new HttpConfiguration();
        http.setUriCompliance(UriCompliance.UNSAFE);
        http.setRequestHeaderSize(64 << 10);
        return new JettyServer(
                new Server(), ANY_PORT, true, new ProxyConnectionFactory(), new HttpConnectionFactory(http));
    }

    /** Jetty's own object, for beans such as a login service. */
    public Server jetty() {
        return server;
    }

    public int port() {
        return connector.getLocalPort();
    }

    /** Returns its root, with no slash at the end. */
    public URI uri() {
        return URI.create("http://" + connector.getHost() + ":" + port());
    }

    /** Starts the application, which may be a {@code WebAppContext}, and throws what its start throws. */
    public JettyServer deploy(ServletContextHandler application) throws Exception {
        if (lax) {
            application.getServletHandler().setDecodeAmbiguousURIs(true);
        }
        contexts.addHandler(application);
        contexts.manage(application);
        application.start();
        contexts.mapContexts();
        return this;
    }

    public void undeploy(ServletContextHandler application) throws Exception {
        application.stop();
        contexts.removeHandler(application);
    }

    /** Stops the server and its applications. */
    @Override
    public void close() {
        LifeCycle.stop(server);
    }
}
