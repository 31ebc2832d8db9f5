package dev.weir.it.harness;

import dev.weir.kit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Payara Micro with its data grid on. The grid keeps to listed ports on loopback, in place of multicast. */
public final class Payara extends Server {
    private final int major;
    private final int gridPort;
    private final int firstGridPort;

    /** Has a grid of its own. */
    public Payara(int major) throws IOException {
        this(major, Ports.free());
    }

    private Payara(int major, int gridPort) throws IOException {
        this(major, gridPort, gridPort);
    }

    private Payara(int major, int gridPort, int firstGridPort) throws IOException {
        super("payara" + major);
        this.major = major;
        this.gridPort = gridPort;
        this.firstGridPort = firstGridPort;
    }

    /** Returns another instance, which will join this one's grid. */
    public Payara neighbour() throws IOException {
        return new Payara(major, Ports.free(), firstGridPort);
    }

    @Override
    ProcessBuilder install() throws IOException {
        Files.createDirectories(deployments());
        Path preboot = Files.writeString(base.resolve("preboot.txt"), """
                set configs.config.server-config.network-config.network-listeners.network-listener.http-listener.address=127.0.0.1
                set configs.config.server-config.admin-service.das-config.autodeploy-polling-interval-in-seconds=1
                """);
        List<String> command = new ArrayList<>(List.of(java(javaHome())));
        command.addAll(JVM_OPTIONS);
        command.add("-Djava.io.tmpdir=" + base);
        command.addAll(List.of("-Dhazelcast.socket.bind.any=false", "-Dhazelcast.phone.home.enabled=false"));
        command.addAll(List.of(
                "-jar",
                Path.of("target/servers/payara-" + major + ".jar")
                        .toAbsolutePath()
                        .toString()));
        command.addAll(List.of("--disablephonehome", "--port", String.valueOf(port)));
        command.addAll(List.of("--clustermode", "tcpip:127.0.0.1:" + firstGridPort, "--interfaces", "127.0.0.1"));
        command.addAll(List.of("--startport", String.valueOf(gridPort), "--clustername", "grid" + firstGridPort));
        command.addAll(
                List.of("--rootdir", base.resolve("root").toString(), "--prebootcommandfile", preboot.toString()));
        command.addAll(List.of("--postbootcommandfile", addingTheUser().toString()));
        return new ProcessBuilder(command);
    }

    private Path addingTheUser() throws IOException {
        Path password = Files.writeString(base.resolve("password.txt"), "AS_ADMIN_USERPASSWORD=" + PASSWORD);
        return Files.writeString(
                base.resolve("postboot.txt"),
                "create-file-user --groups member --passwordfile " + password + " " + USER + "\n");
    }

    private String javaHome() {
        return major < 7
                ? System.getProperty("java.home")
                : Objects.requireNonNull(
                        System.getenv("JAVA21_HOME"),
                        "Payara 7 needs Java 21 or later: set JAVA21_HOME, or use src/it/servers/run");
    }

    @Override
    Path deployments() {
        return base.resolve("root/autodeploy");
    }

    @Override
    String startedLine() {
        return " ready in ";
    }

    @Override
    boolean hasDeployed(String name, String newLog) {
        return isMarked(name, "deployed") || isMarked(name, "deployFailed");
    }

    @Override
    boolean hasUndeployed(String name, String newLog) {
        return !isMarked(name, "deployed");
    }

    private boolean isMarked(String name, String state) {
        return Files.exists(deployments().resolve(name + ".war_" + state));
    }

    @Override
    public boolean isFullPlatform() {
        return true;
    }

    @Override
    public boolean hasHazelcast() {
        return true;
    }

    @Override
    public long wrongPasswords() {
        return linesWith("Web Login Failed", log());
    }
}
