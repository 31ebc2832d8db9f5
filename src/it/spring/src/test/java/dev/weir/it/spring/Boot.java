package dev.weir.it.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Call;
import dev.weir.kit.Child;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A JVM that runs an executable jar, in which one application at a time is launched. */
final class Boot implements AutoCloseable {
    private static final Pattern OUTCOME = Pattern.compile("(?m)^Launch(?:ed on port (\\d+)| failed: (.*))\n");

    private final Child child;
    private int logStart;

    Boot(Path jar, Map<String, String> environment, String... options) {
        List<String> command = new ArrayList<>(List.of(Child.JAVA));
        command.addAll(Child.QUICK);
        command.addAll(List.of(options));
        command.addAll(List.of("-jar", jar.toString()));
        ProcessBuilder process = new ProcessBuilder(command).directory(Jar.RUN.toFile());
        process.environment().putAll(environment);
        child = Child.start(process, Path.of(jar + ".log"));
    }

    /** Takes configuration classes, paths to add to the class path, and properties as {@code key=value}. */
    Call start(Object... parts) {
        MatchResult outcome = launch(parts);
        assertThat(outcome.group(2)).as("The failure").isNull();
        return Call.to(Integer.parseInt(outcome.group(1)));
    }

    /** Returns the messages of what stopped the start. */
    String failureOf(Object... parts) {
        String failure = launch(parts).group(2);
        assertThat(failure).as("The failure").isNotNull();
        return failure;
    }

    void await(String event, BooleanSupplier happened) {
        child.await(event, happened);
    }

    /** What has been logged since the last launch began. */
    String log() {
        return child.log().substring(logStart);
    }

    @Override
    public void close() {
        child.close();
    }

    private MatchResult launch(Object... parts) {
        List<String> classes = new ArrayList<>();
        List<String> classPath = new ArrayList<>();
        StringBuilder arguments = new StringBuilder();
        for (Object part : parts) {
            if (part instanceof Class<?> type) {
                classes.add(type.getName());
            } else if (part instanceof Path path) {
                classPath.add(path.toString());
            } else {
                part.toString().lines().forEach(line -> arguments.append("\t--").append(line.replace(" = ", "=")));
            }
        }
        logStart = child.log().length();
        try {
            var input = child.process().getOutputStream();
            input.write((String.join(",", classes) + "\t" + String.join(",", classPath) + arguments + "\n")
                    .getBytes(UTF_8));
            input.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        child.await("the launch", () -> OUTCOME.matcher(log()).find());
        return OUTCOME.matcher(log()).results().findFirst().orElseThrow();
    }
}
