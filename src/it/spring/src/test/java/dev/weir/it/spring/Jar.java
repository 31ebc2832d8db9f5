package dev.weir.it.spring;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Copies of the executable jar, each with only the libraries that one kind of application has. */
final class Jar {
    static final Path RUN = Path.of("target/run").toAbsolutePath();

    static final String SECURITY = "spring-.*(security|oauth2).*";
    static final String DATABASE =
            ".*(jpa|hibernate-core|jdbc|spring-data|boot-data|boot-hibernate|boot-sql|Hikari|h2-|aspect).*";
    static final String ACTUATOR = ".*(actuator|boot-health|boot-micrometer|micrometer-(core|jakarta)).*";
    static final String JERSEY = ".*(jersey|ws\\.rs|jakarta-rs).*";
    static final String HAZELCAST = ".*hazelcast.*";
    static final String JETTY = ".*jetty.*";
    static final String TOMCAT = "(tomcat-embed-(core|websocket)|spring-boot-tomcat).*";
    static final String WEIR = "weir-.*";

    private Jar() {}

    /** @param dropped patterns for the names of libraries */
    static Path without(String name, String... dropped) throws IOException {
        Path jar = Files.createDirectories(RUN).resolve(name + ".jar");
        Files.copy(Path.of("target/application-executable.jar"), jar, StandardCopyOption.REPLACE_EXISTING);
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            for (Path library : list(zip.getPath("BOOT-INF/lib"))) {
                if (library.getFileName().toString().matches(String.join("|", dropped))) {
                    Files.delete(library);
                }
            }
        }
        return jar;
    }

    static void addResource(Path jar, String name, String text) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            Files.writeString(zip.getPath("BOOT-INF/classes", name), text);
        }
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }
}
