package dev.weir.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Payara Micro. Its own data grid and its phone-home are off, since both reach beyond loopback. */
public final class Payara extends Server {
    private final int major;

    public Payara(int major) throws IOException {
        super("payara" + major);
        this.major = major;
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
        command.addAll(List.of(
                "-jar",
                Path.of("target/servers/payara-" + major + ".jar")
                        .toAbsolutePath()
                        .toString()));
        command.addAll(List.of("--disablephonehome", "--nohazelcast", "--port", String.valueOf(port)));
        command.addAll(
                List.of("--rootdir", base.resolve("root").toString(), "--prebootcommandfile", preboot.toString()));
        return new ProcessBuilder(command);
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
}
