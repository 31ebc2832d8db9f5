package dev.weir.sample.harness;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Child;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The launcher in a JVM of its own, with nothing of Weir's on the class path but what the WAR brings. */
public final class ServerProcess implements AutoCloseable {
    static final Path TARGET = Path.of(System.getProperty("sample.target"));
    static final Path SAMPLE_WAR = TARGET.resolve("weir-sample.war");

    private final Child jvm;

    private ServerProcess(Path directory, String main, Path war, List<String> options) throws IOException {
        List<String> all = new ArrayList<>(Child.QUICK);
        all.add("-Djava.io.tmpdir=" + directory);
        all.addAll(options);
        String classPath = TARGET.resolve("weir-sample-launcher.jar")
                + File.pathSeparator
                + Files.readString(TARGET.resolve("server.classpath"));
        jvm = Child.start(
                Child.java(all, classPath, "dev.weir.sample.launch." + main, "0", war.toString()),
                Files.createTempFile(directory, main, ".log"));
    }

    /** Starts a node of the sample. Those with the same directory form a cluster. */
    public static ServerProcess sample(Path directory) throws IOException {
        return new ServerProcess(
                directory, "Launcher", SAMPLE_WAR, List.of("-Dsample.data=" + directory.resolve("data")));
    }

    /** Starts a plain server with that WAR. */
    public static ServerProcess serving(Path war, String... jvmOptions) throws IOException {
        return new ServerProcess(war.getParent(), "WarServer", war, List.of(jvmOptions));
    }

    public Child jvm() {
        return jvm;
    }

    /** Waits until it serves, as do all methods below. */
    public String origin() {
        return jvm.awaitLine("^Serving (\\S+)/");
    }

    public String url(String path) {
        return origin() + path;
    }

    public int port() {
        return URI.create(origin()).getPort();
    }

    /** The owner's token, as the start-up message has it. */
    public String token() {
        return jvm.awaitLine("owner\\.html#(\\S+)");
    }

    public Call client() {
        return Call.to(port());
    }

    /** Calls the owner's API with the right token. */
    public Answer asOwner(String method, String path, String body) {
        return client().call(method, "/api/owner/" + path)
                .with("Authorization: Bearer " + token(), "Content-Type: text/plain")
                .body(body)
                .send();
    }

    @Override
    public void close() {
        try (jvm) {
            jvm.stop();
        }
    }
}
