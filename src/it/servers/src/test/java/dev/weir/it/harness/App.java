package dev.weir.it.harness;

import dev.weir.kit.Call;
import java.io.IOException;
import java.net.URI;

/** A WAR that was given to a server. Closing it undeploys it. */
public final class App implements AutoCloseable {
    private final Server server;
    private final String name;
    private final int logStart;

    App(Server server, String name, int logStart) {
        this.server = server;
        this.name = name;
        this.logStart = logStart;
    }

    public URI uri(String path) {
        return URI.create("http://127.0.0.1:" + server.port + "/" + name + path);
    }

    public Call call() {
        return Call.to(uri(""));
    }

    /** Returns a call from a new address, where the application trusts loopback as a proxy. */
    public Call visitor() {
        return call().newVisitor();
    }

    /** Returns what the server has logged since it got this WAR. */
    public String log() throws IOException {
        return server.log().substring(logStart);
    }

    @Override
    public void close() throws IOException {
        server.undeploy(name);
    }
}
