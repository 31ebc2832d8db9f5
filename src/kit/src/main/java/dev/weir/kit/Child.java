package dev.weir.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process, usually a JVM, whose output goes to a log file. It does not outlive this JVM. */
public final class Child implements AutoCloseable {
    /** Options for a JVM that should start quickly and need not run fast. */
    public static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    /** The class path of this JVM. */
    public static final String CLASS_PATH = System.getProperty("java.class.path");

    /** The program that runs this JVM. */
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final Process process;
    private final Path log;
    private final Thread killAtExit = new Thread(this::kill);

    private Child(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Returns the command for a JVM. Its {@code command()} and {@code environment()} can still be changed. */
    public static ProcessBuilder java(List<String> options, String classPath, String main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, main));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Starts the command, without waiting for it. */
    public static Child start(ProcessBuilder command, Path log) {
        try {
            Files.createDirectories(log.toAbsolutePath().getParent());
            Child child = new Child(
                    command.redirectErrorStream(true)
                            .redirectOutput(log.toFile())
                            .start(),
                    log);
            Runtime.getRuntime().addShutdownHook(child.killAtExit);
            return child;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Process process() {
        return process;
    }

    /** Returns all that it has printed so far. */
    public String log() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for a whole line with a match, and returns the pattern's last group, or the match if it has none. */
    public String awaitLine(String regex) {
        Matcher matcher = Pattern.compile(regex, Pattern.MULTILINE).matcher("");
        await("a line with " + regex, () -> {
            String text = log();
            return matcher.reset(text).region(0, text.lastIndexOf('\n') + 1).find();
        });
        return matcher.group(matcher.groupCount());
    }

    /** Waits for the event, and fails with the log as soon as the process has ended without it. */
    public void await(String event, BooleanSupplier happened) {
        Patience.until(
                () -> {
                    boolean ended = !process.isAlive();
                    boolean done = happened.getAsBoolean();
                    if (ended && !done) {
                        throw new AssertionError(complaint("The process ended before " + event));
                    }
                    return done;
                },
                () -> complaint("Gave up waiting for " + event));
    }

    /** Waits until it ends by itself, and returns its exit status. */
    public int awaitExit() {
        Patience.until(() -> !process.isAlive(), () -> complaint("The process did not end"));
        return process.exitValue();
    }

    /** Closes its standard input, waits until it ends by itself, and returns its exit status. */
    public int endInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return awaitExit();
    }

    /** Sends SIGTERM, waits until it has ended, and returns its exit status. */
    public int stop() {
        process.toHandle().destroy();
        return awaitExit();
    }

    /** Sends SIGKILL to it and to all that it has started, and waits until it has ended. */
    public void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    /** Sends SIGSTOP, which to other processes looks like a long garbage collection. */
    public void pause() {
        signal("STOP");
    }

    public void resume() {
        signal("CONT");
    }

    /** Kills it, if it still runs. */
    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(killAtExit);
    }

    private void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new AssertionError(complaint("SIG" + name + " did not reach the process"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String complaint(String what) {
        String text = log();
        return what + ". The end of " + log + ":\n" + text.substring(Math.max(0, text.length() - 6000));
    }
}
