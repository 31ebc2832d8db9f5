package dev.weir.it.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Child;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Tomcat in a JVM of its own, with an API that has a daily quota for each key. */
final class Node implements AutoCloseable {
    static final int QUOTA = 1000;

    private static final AtomicInteger LOGS = new AtomicInteger();
    private static final Pattern REMAINING = Pattern.compile(";r=(\\d+)");

    /** It is about noon there, so no day ends during a test. */
    @SuppressWarnings("TimeInStaticInitializer") // All nodes of a run need the same zone.
    private static final ZoneOffset ZONE =
            ZoneOffset.ofHours(12 - LocalTime.now(ZoneOffset.UTC).getHour());

    private final Child child;
    private Call client;

    /**
     * Begins to start one.
     *
     * @param settings lines for {@code ratelimit.properties}
     * @param pool the URL for Tomcat's pool, if it is to have one
     */
    Node(Path hazelcast, String settings, String... pool) {
        try {
            Path base = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "tomcat");
            Path lib = Files.createDirectories(base.resolve("app/WEB-INF/lib"));
            for (Path jar : List.of(jar("weir-filter"), jar("postgresql"), hazelcast)) {
                Files.copy(jar, lib.resolve(jar.getFileName()));
            }
            Files.writeString(
                    Files.createDirectory(lib.resolveSibling("classes")).resolve("ratelimit.properties"),
                    """
                    ratelimit.namespace = shop
                    ratelimit.time-zone = %s
                    ratelimit.rule.paid.path = /api/*
                    ratelimit.rule.paid.key = header:Customer
                    ratelimit.rule.paid.limit = %d/calendar-day
                    """.formatted(ZONE, QUOTA) + settings);
            String classPath =
                    onClassPath("tomcat-.*|test-classes").map(Path::toString).collect(joining(File.pathSeparator));
            String[] arguments =
                    Stream.concat(Stream.of(base.toString()), Stream.of(pool)).toArray(String[]::new);
            child = Child.start(
                    Child.java(Child.QUICK, classPath, TomcatMain.class.getName(), arguments), newLog("tomcat"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path jar(String artifact) {
        return onClassPath(artifact + "-\\d.*\\.jar").findFirst().orElseThrow();
    }

    static Path newLog(String program) {
        return Path.of("target", "logs", "%03d-%s.log".formatted(LOGS.incrementAndGet(), program));
    }

    Node awaitServing() {
        client = Call.to(Integer.parseInt(child.awaitLine("^" + TomcatMain.READY + "(\\d+)")));
        return this;
    }

    Call request(String customer) {
        return client.get("/api/report").with("Customer: " + customer);
    }

    /** Makes a request, and returns what the customer had used before it. */
    long usedBy(String customer) {
        Answer answer = request(customer).send();
        Matcher remaining = REMAINING.matcher(answer.header("RateLimit"));
        assertThat(remaining.find()).isTrue();
        return QUOTA - Long.parseLong(remaining.group(1)) - (answer.status() == 200 ? 1 : 0);
    }

    /** Reads an attribute of the limiter's MBean. */
    String health(String attribute) {
        Answer answer = client.get("/health/" + attribute).send();
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    String log() {
        return child.log();
    }

    /** Undeploys and ends. */
    void stop() {
        assertThat(child.endInput()).isZero();
    }

    /** Sends SIGKILL. */
    void kill() {
        child.kill();
    }

    @Override
    public void close() {
        child.close();
    }

    private static Stream<Path> onClassPath(String name) {
        return Stream.of(Child.CLASS_PATH.split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> entry.getFileName().toString().matches(name));
    }
}
