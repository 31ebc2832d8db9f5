package dev.weir.it.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A server process that deploys the WARs which appear in one directory. Its files and log are under target/run. */
public abstract class Server implements AutoCloseable {
    /** Quick start-up, and a collector that clears soft references, so that what stays in the heap is a leak. */
    static final List<String> JVM_OPTIONS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms256m",
            "-Xmx1g",
            "-XX:MetaspaceSize=256m",
            "-XX:SoftRefLRUPolicyMSPerMB=0");

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    final int port = Ports.free();
    final Path base;
    private final Path log;
    private Process process;
    private Thread stopAtExit;

    Server(String name) throws IOException {
        base = Files.createTempDirectory(Files.createDirectories(Path.of("target/run")), name + "-")
                .toAbsolutePath();
        log = base.resolve("console.log");
    }

    /** Prepares the server's files, and returns the command that runs it. */
    abstract ProcessBuilder install() throws IOException;

    abstract Path deployments();

    /** Returns a part of the line that the server logs once it takes deployments. */
    abstract String startedLine();

    /** Tells whether the server has deployed a WAR or has given up, from its files or what it has logged since. */
    abstract boolean hasDeployed(String name, String newLog);

    abstract boolean hasUndeployed(String name, String newLog);

    /** Tells whether the server has Jakarta REST and CDI. If not, a WAR brings Jersey and Weld. */
    public abstract boolean isFullPlatform();

    /** Tells whether applications get Hazelcast from the server. */
    public boolean hasHazelcast() {
        return this instanceof Payara;
    }

    /** Starts the process, without waiting for it. */
    public Server start() throws IOException {
        process = install()
                .directory(base.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        stopAtExit = new Thread(this::kill);
        Runtime.getRuntime().addShutdownHook(stopAtExit);
        return this;
    }

    /** Returns once the server is done with the WAR, whether or not it could start it. */
    public App deploy(War war) throws IOException {
        await("the start", () -> log().contains(startedLine()));
        int start = log().length();
        Path staged = base.resolve(war.name() + ".staged");
        war.write(staged, this);
        Files.move(staged, archive(war.name()), StandardCopyOption.ATOMIC_MOVE);
        await("deployment of " + war.name(), () -> hasDeployed(war.name(), log().substring(start)));
        return new App(this, war.name(), start);
    }

    void undeploy(String name) throws IOException {
        int start = log().length();
        Files.delete(archive(name));
        await("undeployment of " + name, () -> hasUndeployed(name, log().substring(start)));
    }

    String log() throws IOException {
        return Files.readString(log, ISO_8859_1);
    }

    private Path archive(String name) {
        return deployments().resolve(name + ".war");
    }

    private void await(String event, Callable<Boolean> happened) {
        Awaitility.await(event + ": see " + log)
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .failFast("The server has exited: see " + log, () -> !process.isAlive())
                .until(happened);
    }

    static String java(String home) {
        return Path.of(home, "bin", "java").toString();
    }

    private void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
    }
}
