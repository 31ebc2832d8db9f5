package dev.weir.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;

/** A server process that deploys the WARs which appear in one directory. Its files and log are under target/run. */
public abstract class Server implements AutoCloseable {
    /** The one user of the server's own realm, whose role is {@code member}. */
    public static final String USER = "ann";

    public static final String PASSWORD = "right-password";

    /** Quick start-up, and a collector that clears soft references, so that what stays in the heap is a leak. */
    static final List<String> JVM_OPTIONS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms256m",
            "-Xmx1g",
            "-XX:MetaspaceSize=256m",
            "-XX:SoftRefLRUPolicyMSPerMB=0");

    final int port = Ports.free();
    final Path base;
    private Child process;

    Server(String name) throws IOException {
        base = Files.createTempDirectory(Files.createDirectories(Path.of("target/run")), name + "-")
                .toAbsolutePath();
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
        return false;
    }

    /** Returns how many wrong passwords the server's own realm has checked. */
    public abstract long wrongPasswords() throws IOException;

    static long linesWith(String part, String log) {
        return log.lines().filter(line -> line.contains(part)).count();
    }

    /** Starts the process, without waiting for it. */
    public Server start() throws IOException {
        ProcessBuilder command = install().directory(base.toFile());
        // Kubernetes sets this for a service named ratelimit, and MicroProfile Config shows it as a key.
        command.environment().put("RATELIMIT_SERVICE_HOST", "127.0.0.1");
        process = Child.start(command, base.resolve("console.log"));
        return this;
    }

    /** Returns once the server is done with the WAR, whether or not it could start it. */
    public App deploy(War war) throws IOException {
        awaitStart();
        int start = log().length();
        Path staged = base.resolve(war.name() + ".staged");
        war.write(staged, this);
        Files.move(staged, archive(war.name()), StandardCopyOption.ATOMIC_MOVE);
        process.await("deployment of " + war.name(), () -> hasDeployed(war.name(), log().substring(start)));
        return new App(this, war.name(), start);
    }

    /** Asserts that the WAR's deployment stops, and that the log has all these parts of the reason. */
    public void assertRefuses(War war, String... reason) throws IOException {
        try (App app = deploy(war)) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(app.log()).contains(reason));
            assertThat(app.call().get("/page/one").status()).isIn(404, 503);
        }
    }

    void awaitStart() {
        process.await("the start", () -> log().contains(startedLine()));
    }

    void undeploy(String name) throws IOException {
        int start = log().length();
        Files.delete(archive(name));
        process.await("undeployment of " + name, () -> hasUndeployed(name, log().substring(start)));
    }

    String log() {
        return process.log();
    }

    private Path archive(String name) {
        return deployments().resolve(name + ".war");
    }

    static String java(String home) {
        return Path.of(home, "bin", "java").toString();
    }

    @Override
    public void close() {
        process.close();
    }
}
