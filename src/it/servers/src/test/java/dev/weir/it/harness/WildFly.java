package dev.weir.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The WildFly distribution in its default configuration, which binds to loopback, with a quicker scan for WARs. */
public final class WildFly extends Server {
    private final Path home = Path.of(System.getProperty("wildfly.home"));
    private final int managementPort = Ports.free();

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
        Files.writeString(
                configuration.resolve("application-users.properties"),
                "#$REALM_NAME=ApplicationRealm$\n" + USER + "=" + PASSWORD + "\n");
        Files.writeString(configuration.resolve("application-roles.properties"), USER + "=member\n");
        Path xml = configuration.resolve("standalone.xml");
        // A worker thread keeps its first request, and with it the application, until it ends.
        Files.writeString(
                xml,
                Files.readString(xml)
                        .replace(
                                "name=\"ApplicationDomain\" default",
                                "name=\"ApplicationDomain\" security-event-listener=\"local-audit\" default")
                        .replace("digest-realm-name=\"ApplicationRealm\"", "plain-text=\"true\"")
                        .replace("scan-interval=\"5000\"", "scan-interval=\"200\"")
                        .replace(
                                "<worker name=\"default\"",
                                "<worker name=\"default\" task-core-threads=\"0\" task-keepalive=\"200\""));
        ProcessBuilder command = new ProcessBuilder(
                "sh",
                home.resolve("bin/standalone.sh").toString(),
                "-Djboss.server.base.dir=" + base,
                // The tests' wrong passwords would add up to a lock on the one user.
                "-Dwildfly.elytron.realm.ApplicationRealm.brute-force.enabled=false",
                "-Djboss.http.port=" + port,
                "-Djboss.https.port=" + Ports.free(),
                "-Djboss.management.http.port=" + managementPort);
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JAVA_OPTS", String.join(" ", JVM_OPTIONS));
        return command;
    }

    public Call management() {
        return Call.to(managementPort);
    }

    /** Runs commands of the administrator's, which take effect after {@code reload}. */
    public void administer(String commands) {
        awaitStart();
        ProcessBuilder cli = new ProcessBuilder(
                "sh",
                home.resolve("bin/jboss-cli.sh").toString(),
                "--connect",
                "--controller=127.0.0.1:" + managementPort,
                "--timeout=120000",
                "--commands=" + commands);
        cli.environment().put("JAVA_HOME", System.getProperty("java.home"));
        cli.environment().put("JAVA_OPTS", String.join(" ", Child.QUICK) + " -Duser.home=" + base);
        try (Child child = Child.start(cli, base.resolve("cli.log"))) {
            assertThat(child.awaitExit()).as(child.log()).isZero();
        }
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
    public long wrongPasswords() throws IOException {
        return linesWith("SecurityAuthenticationFailedEvent", Files.readString(base.resolve("log/audit.log")));
    }

    @Override
    public boolean isFullPlatform() {
        return true;
    }
}
