package dev.weir.it.harness;

import dev.weir.kit.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Jetty 12 (ee10), run by {@link JettyMain}. */
public final class Jetty extends Server {
    public Jetty() throws IOException {
        super("jetty");
    }

    @Override
    ProcessBuilder install() throws IOException {
        Files.createDirectories(deployments());
        // The launcher is copied, because the applications' classes lie beside it and must come from their WARs.
        Path classes = base.resolve("classes");
        for (Class<?> member : JettyMain.class.getNestMembers()) {
            String file = member.getName().replace('.', '/') + ".class";
            Files.createDirectories(classes.resolve(file).getParent());
            Files.copy(Path.of("target/test-classes", file), classes.resolve(file));
        }
        StringJoiner classPath = new StringJoiner(File.pathSeparator).add(classes.toString());
        Libraries.jetty().forEach(jar -> classPath.add(jar.toString()));

        List<String> options = new ArrayList<>(JVM_OPTIONS);
        options.add("-Djava.io.tmpdir=" + base);
        return Child.java(
                options,
                classPath.toString(),
                JettyMain.class.getName(),
                String.valueOf(port),
                deployments().toString());
    }

    @Override
    Path deployments() {
        return base.resolve("webapps");
    }

    @Override
    String startedLine() {
        return "Watching for WARs";
    }

    @Override
    boolean hasDeployed(String name, String newLog) {
        return newLog.contains("Added " + name + ".war");
    }

    @Override
    boolean hasUndeployed(String name, String newLog) {
        return newLog.contains("Removed " + name + ".war");
    }

    @Override
    public long wrongPasswords() {
        return linesWith(JettyMain.WRONG_PASSWORD, log());
    }

    @Override
    public boolean isFullPlatform() {
        return false;
    }
}
