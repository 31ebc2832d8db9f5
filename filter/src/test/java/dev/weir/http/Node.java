package dev.weir.http;

import java.net.InetAddress;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ProxyConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * A Jetty server on loopback. It takes the PROXY protocol, so that a test can choose its peer address, and it lets every
 * spelling of a path through, as the laxest container would.
 */
final class Node {
    private final Server server = new Server();
    private final ContextHandlerCollection contexts = new ContextHandlerCollection();
    private final ServerConnector connector;

    Node() {
        HttpConfiguration http = new HttpConfiguration();
        http.setUriCompliance(UriCompliance.UNSAFE);
        http.setRequestHeaderSize(64 << 10);
        connector = new ServerConnector(server, 1, 1, new ProxyConnectionFactory(), new HttpConnectionFactory(http));
        connector.setHost(InetAddress.getLoopbackAddress().getHostAddress());
        connector.setAcceptQueueSize(256);
        server.addConnector(connector);
        server.setHandler(contexts);
    }

    void start() {
        LifeCycle.start(server);
    }

    int port() {
        return connector.getLocalPort();
    }

    void deploy(ServletContextHandler context) throws Exception {
        context.getServletHandler().setDecodeAmbiguousURIs(true);
        contexts.addHandler(context);
        context.start();
    }

    void undeploy(ServletContextHandler context) throws Exception {
        context.stop();
        contexts.removeHandler(context);
    }

    void stop() {
        LifeCycle.stop(server);
    }
}
