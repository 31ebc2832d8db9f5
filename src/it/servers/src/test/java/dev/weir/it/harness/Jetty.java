package dev.weir.it.harness;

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
        String launcher = JettyMain.class.getName().replace('.', '/') + ".class";
        Path classes = base.resolve("classes");
        Files.createDirectories(classes.resolve(launcher).getParent());
        Files.copy(Path.of("target/test-classes", launcher), classes.resolve(launcher));
        StringJoiner classPath = new StringJoiner(File.pathSeparator).add(classes.toString());
        Libraries.jetty().forEach(jar -> classPath.add(jar.toString()));

        List<String> command = new ArrayList<>(List.of(java(System.getProperty("java.home"))));
        command.addAll(JVM_OPTIONS);
        command.addAll(List.of("-Djava.io.tmpdir=" + base, "-cp", classPath.toString(), JettyMain.class.getName()));
        command.addAll(List.of(String.valueOf(port), deployments().toString()));
        return new ProcessBuilder(command);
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
    public boolean isFullPlatform() {
        return false;
    }
}
