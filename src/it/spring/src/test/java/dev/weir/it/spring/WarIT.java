package dev.weir.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** A Boot application as a WAR, where the container runs Weir's initializers as well as Spring's. */
class WarIT {
    @Test
    void hasOneLimiter() throws IOException {
        Path war = Jar.RUN.resolve("war");
        FileSystemUtils.deleteRecursively(war);
        Path jar = Jar.without("war", Jar.SECURITY, Jar.DATABASE, Jar.ACTUATOR, Jar.JERSEY, Jar.HAZELCAST, Jar.JETTY);
        List<String> container = new ArrayList<>(List.of("target/test-classes"));
        Path libraries = Files.createDirectories(war.resolve("WEB-INF/lib"));
        FileSystemUtils.copyRecursively(Path.of("target/classes"), war.resolve("WEB-INF/classes"));
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            for (Path library : Jar.list(zip.getPath("BOOT-INF/lib"))) {
                String name = library.getFileName().toString();
                if (name.matches("(tomcat-embed|jakarta.annotation).*")) {
                    container.add(Files.copy(library, war.resolve(name)).toString());
                } else if (name.matches(
                        "(?!spring-(boot-)?test)(spring|weir|jspecify|micrometer|logback|slf4j|jul|commons-logging|snakeyaml|jackson|reacti|reactor).*")) {
                    Files.copy(library, libraries.resolve(name));
                }
            }
        }
        int port = Ports.free();
        ProcessBuilder command = Child.java(
                Child.QUICK,
                String.join(File.pathSeparator, container),
                Container.class.getName(),
                "" + war,
                "" + port);

        try (Child tomcat = Child.start(command, Jar.RUN.resolve("war.log"))) {
            tomcat.awaitLine("Tomcat serves");
            Call site = Call.to(URI.create("http://127.0.0.1:" + port + "/site"));

            assertThat(site.get("/open/own").statuses(2)).containsExactly(200, 429);
            assertThat(site.get("/remaining").send().body()).isEqualTo("0");
            assertThat(site.get("/limited").statuses(3)).containsExactly(200, 200, 429);
            assertThat(tomcat.log()).containsOnlyOnce("Weir keeps").contains("\"/site\"");
        }
    }

    /** A Tomcat that knows nothing of Spring. */
    static final class Container {
        private Container() {}

        public static void main(String[] arguments) throws LifecycleException {
            Tomcat tomcat = new Tomcat();
            tomcat.setBaseDir(arguments[0] + "-tomcat");
            tomcat.setPort(Integer.parseInt(arguments[1]));
            tomcat.getConnector().setProperty("address", "127.0.0.1");
            tomcat.setAddDefaultWebXmlToWebapp(false);
            tomcat.addWebapp("/site", arguments[0]);
            tomcat.start();
            System.out.println("Tomcat serves");
            tomcat.getServer().await();
        }
    }
}
