package dev.weir.sample.harness;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The launcher in a JVM of its own, with nothing of Weir's on the class path but what the WAR brings. */
public final class ServerProcess implements AutoCloseable {
    static final Path TARGET = Path.of(System.getProperty("sample.target"));
    static final Path SAMPLE_WAR = TARGET.resolve("weir-sample.war");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path log;
    private final Process process;
    private final URI root;

    private ServerProcess(Path directory, String main, Path war, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(options);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + directory, "-cp"));
        command.add(TARGET.resolve("weir-sample-launcher.jar")
                + File.pathSeparator
                + Files.readString(TARGET.resolve("server.classpath")));
        command.addAll(List.of("dev.weir.sample.launch." + main, "0", war.toString()));
        log = Files.createTempFile(directory, main, ".log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(3))
                    .until(() -> !process.isAlive() || Files.readString(log).contains("Serving http"));
            root = URI.create(printed("Serving (\\S+)"));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** A node of the sample. Those with the same directory form a cluster. */
    public static ServerProcess sample(Path directory) throws IOException {
        return new ServerProcess(
                directory, "Launcher", SAMPLE_WAR, List.of("-Dsample.data=" + directory.resolve("data")));
    }

    /** A plain server with that WAR. */
    public static ServerProcess serving(Path war, String... jvmOptions) throws IOException {
        return new ServerProcess(war.getParent(), "WarServer", war, List.of(jvmOptions));
    }

    public String url(String path) {
        return root.resolve(path).toString();
    }

    public String origin() {
        return "http://" + root.getAuthority();
    }

    public int port() {
        return root.getPort();
    }

    /** The owner's token, as the start-up message has it. */
    public String token() throws IOException {
        return printed("owner\\.html#(\\S+)");
    }

    /** Sends a request, with headers as names and values in turn. */
    public HttpResponse<String> send(String method, String path, String body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(root.resolve(path))
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Calls the owner's API with the right token. */
    public HttpResponse<String> asOwner(String method, String path, String body)
            throws IOException, InterruptedException {
        return send(
                method, "/api/owner/" + path, body, "Authorization", "Bearer " + token(), "Content-Type", "text/plain");
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join().destroyForcibly();
    }

    private String printed(String pattern) throws IOException {
        String output = Files.readString(log);
        Matcher matcher = Pattern.compile(pattern).matcher(output);
        if (!matcher.find()) {
            throw new IllegalStateException("The server did not print " + pattern + ":\n" + output);
        }
        return matcher.group(1);
    }
}
