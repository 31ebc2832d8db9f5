package dev.weir.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The WildFly distribution in its default configuration, which binds to loopback, with a quicker scan for WARs. */
public final class WildFly extends Server {
    private final Path home = Path.of(System.getProperty("wildfly.home"));

    public WildFly() throws IOException {
        super("wildfly");
    }

    @Override
    ProcessBuilder install() throws IOException {
        Files.createDirectories(deployments());
        Path configuration = Files.createDirectories(base.resolve("configuration"));
        try (Stream<Path> files = Files.list(home.resolve("standalone/configuration"))) {
            for (Path file : files.toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
        Path xml = configuration.resolve("standalone.xml");
        // A worker thread keeps its first request, and with it the application, until it ends.
        Files.writeString(
                xml,
                Files.readString(xml)
                        .replace("scan-interval=\"5000\"", "scan-interval=\"200\"")
                        .replace(
                                "<worker name=\"default\"",
                                "<worker name=\"default\" task-core-threads=\"0\" task-keepalive=\"200\""));
        ProcessBuilder command = new ProcessBuilder(
                "sh",
                home.resolve("bin/standalone.sh").toString(),
                "-Djboss.server.base.dir=" + base,
                "-Djboss.http.port=" + port,
                "-Djboss.https.port=" + Ports.free(),
                "-Djboss.management.http.port=" + Ports.free());
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JAVA_OPTS", String.join(" ", JVM_OPTIONS));
        return command;
    }

    @Override
    Path deployments() {
        return base.resolve("deployments");
    }

    @Override
    String startedLine() {
        return "WFLYSRV0025";
    }

    @Override
    boolean hasDeployed(String name, String newLog) {
        return newLog.contains("Deployed \"" + name + ".war\"");
    }

    @Override
    boolean hasUndeployed(String name, String newLog) {
        return newLog.contains("Undeployed \"" + name + ".war\"");
    }

    @Override
    public boolean isFullPlatform() {
        return true;
    }
}
