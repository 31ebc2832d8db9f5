package dev.weir.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A WAR put together from packages of the test sources. It has no vendor's descriptor. */
public final class War {
    private static final Path CLASSES = Path.of("target/test-classes");

    private final String name;
    private final Map<String, byte[]> files = new TreeMap<>();
    private final List<Path> jars = new ArrayList<>();
    private final StringBuilder settings = new StringBuilder();
    private boolean rest;
    private boolean cdi;
    private boolean hazelcast;

    /** Takes the name, which is also the context path. */
    public War(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    /** Adds the classes and resources in the package of this class. */
    public War withPackageOf(Class<?> member) throws IOException {
        try (Stream<Path> paths =
                Files.list(CLASSES.resolve(member.getPackageName().replace('.', '/')))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put("WEB-INF/classes/" + CLASSES.relativize(file), Files.readAllBytes(file));
            }
        }
        return this;
    }

    /** Adds a class that has no nested ones. */
    public War withClass(Class<?> type) throws IOException {
        String file = type.getName().replace('.', '/') + ".class";
        files.put("WEB-INF/classes/" + file, Files.readAllBytes(CLASSES.resolve(file)));
        return this;
    }

    public War withWebXml(String elements) {
        return withFile(
                "WEB-INF/web.xml",
                "<web-app xmlns=\"https://jakarta.ee/xml/ns/jakartaee\" version=\"6.0\">" + elements + "</web-app>");
    }

    public War withFile(String path, String content) {
        files.put(path, content.getBytes(UTF_8));
        return this;
    }

    public War withWeir() throws IOException {
        jars.addAll(Libraries.weir());
        return this;
    }

    /** Adds the test dependencies whose group and artifact, joined by a dot, begin with the pattern. */
    public War withLibraries(String pattern) throws IOException {
        jars.addAll(Libraries.matching(pattern));
        return this;
    }

    public War withoutJar(String artifact) {
        hazelcast &= !artifact.equals("hazelcast");
        jars.removeIf(jar -> jar.getFileName().toString().startsWith(artifact));
        return this;
    }

    /** Adds lines to ratelimit.properties. Those that set up a cluster bring Hazelcast, where the server has none. */
    public War withSettings(String lines) {
        hazelcast |= lines.contains("ratelimit.cluster.");
        return withFile(
                "WEB-INF/classes/ratelimit.properties",
                settings.append(lines).append('\n').toString());
    }

    /** Adds Jersey on a server that has no Jakarta REST. */
    public War withRest() {
        rest = true;
        return this;
    }

    /** Adds Weld on a server that has no CDI. */
    public War withCdi() {
        cdi = true;
        return withFile("WEB-INF/beans.xml", "");
    }

    void write(Path archive, Server server) throws IOException {
        boolean fullPlatform = server.isFullPlatform();
        List<Path> libraries = new ArrayList<>(jars);
        if (hazelcast && !server.hasHazelcast()) {
            libraries.addAll(Libraries.hazelcast());
        }
        if (rest && !fullPlatform) {
            libraries.addAll(Libraries.jersey());
        }
        if (cdi && !fullPlatform) {
            libraries.addAll(Libraries.weld());
        }
        Map<String, byte[]> entries = new TreeMap<>(files);
        for (Path jar : libraries) {
            entries.put("WEB-INF/lib/" + jar.getFileName(), Files.readAllBytes(jar));
        }
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
    }
}
