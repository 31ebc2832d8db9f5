package dev.weir.sample.harness;

import jakarta.servlet.Servlet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A WAR with one servlet and Weir's jar: no Hazelcast, no web.xml and no configuration. */
public final class BareWar {
    private BareWar() {}

    public static Path of(Class<? extends Servlet> servlet, Path directory) throws IOException {
        Path file = directory.resolve("bare.war");
        String classFile = servlet.getName().replace('.', '/') + ".class";
        try (FileSystem war = FileSystems.newFileSystem(file, Map.of("create", true, "noCompression", true));
                FileSystem sample = FileSystems.newFileSystem(ServerProcess.SAMPLE_WAR);
                var jars = Files.newDirectoryStream(sample.getPath("WEB-INF/lib"), "weir-filter-*.jar");
                InputStream bytes = servlet.getClassLoader().getResourceAsStream(classFile)) {
            Path lib = Files.createDirectories(war.getPath("WEB-INF/lib"));
            for (Path jar : jars) {
                Files.copy(jar, lib.resolve(jar.getFileName().toString()));
            }
            Path target = war.getPath("WEB-INF/classes", classFile);
            Files.createDirectories(target.getParent());
            Files.copy(bytes, target);
        }
        return file;
    }
}
