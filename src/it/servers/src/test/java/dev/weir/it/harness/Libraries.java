package dev.weir.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The jars that the build has copied to target. */
public final class Libraries {
    private Libraries() {}

    /** Returns weir-jaxrs and all that Maven puts into a WAR with it. */
    public static List<Path> weir() throws IOException {
        return list("target/weir", ".*");
    }

    static List<Path> hazelcast() throws IOException {
        return matching("com.hazelcast");
    }

    static List<Path> jetty() throws IOException {
        return matching("org.eclipse.jetty|org.ow2.asm|org.slf4j|jakarta.(servlet|annotation|transaction|websocket)");
    }

    static List<Path> jersey() throws IOException {
        return matching("org.glassfish.(?!jersey.ext.cdi)|org.javassist|jakarta.(ws|inject|validation)");
    }

    static List<Path> weld() throws IOException {
        return matching("org.jboss.weld|org.glassfish.jersey.ext.cdi");
    }

    /** Returns the jars whose group and artifact, joined by a dot, begin with the pattern. */
    static List<Path> matching(String groups) throws IOException {
        return list("target/libraries", "(" + groups + ").*");
    }

    private static List<Path> list(String directory, String pattern) throws IOException {
        try (Stream<Path> jars = Files.list(Path.of(directory).toAbsolutePath())) {
            return jars.filter(jar -> jar.getFileName().toString().matches(pattern))
                    .sorted()
                    .toList();
        }
    }
}
