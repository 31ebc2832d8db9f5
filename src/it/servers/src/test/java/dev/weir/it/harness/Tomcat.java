package dev.weir.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Tomcat distribution, with one connector and a scan for WARs every second. */
public final class Tomcat extends Server {
    private final Path home;

    public Tomcat(int major) throws IOException {
        super("tomcat" + major);
        home = Path.of(System.getProperty("tomcat" + major + ".home"));
    }

    @Override
    ProcessBuilder install() throws IOException {
        for (String directory : List.of("conf", "temp", "webapps")) {
            Files.createDirectories(base.resolve(directory));
        }
        for (String file : List.of("web.xml", "context.xml", "catalina.properties")) {
            Files.copy(home.resolve("conf").resolve(file), base.resolve("conf").resolve(file));
        }
        Files.writeString(base.resolve("conf/server.xml"), """
                <Server port="-1">
                  <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"/>
                  <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>
                  <Service name="Catalina">
                    <Connector address="127.0.0.1" port="%d"/>
                    <Engine name="Catalina" defaultHost="localhost" backgroundProcessorDelay="1">
                      <Realm className="org.apache.catalina.realm.MemoryRealm"/>
                      <Host name="localhost" appBase="webapps"/>
                    </Engine>
                  </Service>
                </Server>
                """.formatted(port));
        Files.writeString(
                base.resolve("conf/tomcat-users.xml"),
                "<tomcat-users><user username='%s' password='%s' roles='member'/></tomcat-users>"
                        .formatted(USER, PASSWORD));
        // By default a filter's failure goes only to logs/localhost.*.log.
        Files.writeString(base.resolve("conf/logging.properties"), """
                handlers = java.util.logging.ConsoleHandler
                java.util.logging.ConsoleHandler.level = ALL
                org.apache.catalina.realm.MemoryRealm.level = ALL
                """);
        ProcessBuilder command =
                new ProcessBuilder("sh", home.resolve("bin/catalina.sh").toString(), "run");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("CATALINA_BASE", base.toString());
        command.environment().put("CATALINA_OPTS", String.join(" ", JVM_OPTIONS));
        return command;
    }

    @Override
    Path deployments() {
        return base.resolve("webapps");
    }

    @Override
    String startedLine() {
        return "Server startup in";
    }

    @Override
    boolean hasDeployed(String name, String newLog) {
        return newLog.contains(name + ".war] has finished");
    }

    @Override
    boolean hasUndeployed(String name, String newLog) {
        return Files.notExists(deployments().resolve(name));
    }

    @Override
    public long wrongPasswords() {
        return linesWith("NOT successfully authenticated", log());
    }

    @Override
    public boolean isFullPlatform() {
        return false;
    }
}
