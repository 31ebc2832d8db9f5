package dev.weir.it.cluster.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.cluster.server.ServerMain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One server JVM. */
public final class Node {
    private static final String DOWN = "Shared counting is down";
    private static final String BACK = "Shared counting is back";

    private final Host host;
    private final Path log;
    private final Process process;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();
    private volatile URI uri;

    Node(Host host, List<String> options, Path log) {
        this.host = host;
        this.log = log;
        List<String> command = new ArrayList<>(host.launcher());
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(options);
        command.addAll(List.of(ServerMain.class.getName(), host.httpAddress()));
        try {
            Files.createDirectories(log.getParent());
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Host host() {
        return host;
    }

    public Node awaitServing() {
        Cluster.patiently().until(() -> log().contains(ServerMain.READY) || !process.isAlive());
        uri = log().lines()
                .filter(line -> line.startsWith(ServerMain.READY))
                .map(line -> URI.create(line.substring(ServerMain.READY.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The node did not start:\n" + log()));
        return this;
    }

    /** Returns the log of a node that must end by itself, without having served. */
    public String awaitFailure() {
        Cluster.patiently().until(() -> log().contains(ServerMain.READY) || !process.isAlive());
        assertThat(log()).doesNotContain(ServerMain.READY);
        assertThat(process.exitValue()).isNotZero();
        return log();
    }

    /** Posts as that client. */
    public Answer post(String path, String address) {
        HttpRequest request = HttpRequest.newBuilder(uri.resolve(path))
                .header("X-Forwarded-For", address)
                .timeout(Duration.ofMinutes(4))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        long start = System.nanoTime();
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            return new Answer(
                    response.statusCode(),
                    response.headers().firstValueAsLong("Retry-After"),
                    response.body(),
                    Duration.ofNanos(System.nanoTime() - start));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public String control(String command) {
        Answer answer = post("/control/" + command, "192.0.2.1");
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    public long count(String command) {
        return Long.parseLong(control(command));
    }

    /** What the node has logged of outages, in order: {@code down} and {@code back}. */
    public List<String> outages() {
        return log().lines()
                .filter(line -> line.contains(DOWN) || line.contains(BACK))
                .map(line -> line.contains(DOWN) ? "down" : "back")
                .toList();
    }

    /** Undeploys, after which no thread may keep the JVM alive. */
    public void stop() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Cluster.patiently().until(() -> !process.isAlive());
        assertThat(process.exitValue()).isZero();
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    public void freeze() {
        Commands.run("kill -STOP " + process.pid());
    }

    public void thaw() {
        Commands.run("kill -CONT " + process.pid());
    }

    private String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
