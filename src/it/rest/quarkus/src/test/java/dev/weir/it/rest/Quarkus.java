package dev.weir.it.rest;

import dev.weir.kit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Starts a packaged application with one event loop, so that blocking it shows. Settings go into the {@code
 * application.properties} that lies beside it.
 *
 * @param build its folder in {@code target}
 */
record Quarkus(String build) implements Launcher {
    static final Quarkus USUAL = new Quarkus("quarkus-app");

    /** Has no Hazelcast. */
    static final Quarkus VARIANT = new Quarkus("variant");

    @Override
    public ProcessBuilder command(Path folder, int port, String settings) throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("config")).resolve("application.properties"),
                settings + "quarkus.vertx.event-loops-pool-size = 1\nquarkus.http.port = " + port + "\n");
        Path jar = Path.of("target", build, "quarkus-run.jar").toAbsolutePath();
        return Child.java(Child.QUICK, jar.toString(), "io.quarkus.bootstrap.runner.QuarkusEntryPoint");
    }
}
