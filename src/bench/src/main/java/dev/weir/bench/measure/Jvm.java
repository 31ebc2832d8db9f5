package dev.weir.bench.measure;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Child JVMs on this JVM's class path. */
public final class Jvm {
    private Jvm() {}

    /** A child ended with an error, which it has printed. */
    public static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failed(int status) {
            super("its JVM exited with status " + status);
        }
    }

    public static ProcessBuilder command(List<String> options, Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The JVM's own messages go to standard error, as a child's standard output is read by its parent.
        command.addAll(List.of("-Xlog:disable", "-Xlog:all=warning:stderr", "-Xlog:jfr+startup=off"));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    public static void await(Process child) {
        int status = child.onExit().join().exitValue();
        if (status != 0) {
            throw new Failed(status);
        }
    }

    /** Makes this JVM log only errors, and end when its parent does or any thread fails. */
    public static void prepareChild() {
        Logger.getLogger("").setLevel(Level.SEVERE);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            Logger.getGlobal().log(Level.SEVERE, "Thread " + thread.getName() + " failed", failure);
            Runtime.getRuntime().halt(1);
        });
        var unused = ProcessHandle.current().parent().orElseThrow().onExit().thenRun(() -> System.exit(1));
    }

    /** Loopback ports that are free now, all different. */
    public static List<Integer> freePorts(int count) {
        if (count == 0) {
            return List.of();
        }
        try (var held = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return concat(List.of(held.getLocalPort()), freePorts(count - 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
