package dev.weir.it.cluster.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.server.ServerMain;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Child;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** One server JVM. */
public final class Node {
    private static final String DOWN = "Shared counting is down";
    private static final String BACK = "Shared counting is back";

    private final Host host;
    private final Child child;
    private volatile Call client;

    Node(Host host, List<String> options, Path log) {
        this.host = host;
        ProcessBuilder command = Child.java(options, host.classPath(), ServerMain.class.getName(), host.httpAddress());
        command.command().addAll(0, host.launcher());
        child = Child.start(command, log);
    }

    public Host host() {
        return host;
    }

    public Node awaitServing() {
        client = Call.to(URI.create(child.awaitLine("^" + ServerMain.READY + "(.*)")));
        return this;
    }

    /** Returns the log of a node that must end by itself, without having served. */
    public String awaitFailure() {
        Cluster.patiently()
                .until(() ->
                        log().contains(ServerMain.READY) || !child.process().isAlive());
        assertThat(log()).doesNotContain(ServerMain.READY);
        assertThat(child.awaitExit()).isNotZero();
        return log();
    }

    /** A post of that client, whose address is also its API key. */
    public Call call(String path, String address) {
        return client.post(path)
                .forwardedFor(address)
                .with("X-API-Key: key-" + address)
                .body("");
    }

    public Answer post(String path, String address) {
        return call(path, address).send();
    }

    public String control(String command) {
        Answer answer = post("/control/" + command, "192.0.2.1");
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    public long count(String command) {
        return Long.parseLong(control(command));
    }

    /** Reads an attribute of the limiter's MBean. */
    public String health(String attribute) {
        return control("health/" + attribute);
    }

    /** What the node has logged of outages, in order: {@code down} and {@code back}. */
    public List<String> outages() {
        return log().lines()
                .filter(line -> line.contains(DOWN) || line.contains(BACK))
                .map(line -> line.contains(DOWN) ? "down" : "back")
                .toList();
    }

    /** Unlike {@code Degraded}, this does not hold merely because a peer is missing. */
    public boolean isInOutage() {
        return String.join(" ", outages()).endsWith("down");
    }

    /** Undeploys, after which no thread may keep the JVM alive. */
    public void stop() {
        assertThat(child.endInput()).isZero();
    }

    /** Sends SIGKILL. */
    public void kill() {
        child.close();
    }

    public void freeze() {
        child.pause();
    }

    public void thaw() {
        child.resume();
    }

    public String log() {
        return child.log();
    }
}
