package dev.weir.bench.measure;

import dev.weir.kit.Child;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Child JVMs on this JVM's class path. */
public final class Jvm {
    private Jvm() {}

    /** Starts one, whose output goes to its {@link #log} beside the results. */
    public static Child start(
            String name, Options run, List<String> jvmOptions, Class<?> main, List<String> arguments) {
        return Child.start(
                Child.java(jvmOptions, Child.CLASS_PATH, main.getName(), arguments.toArray(String[]::new)),
                log(name, run));
    }

    public static Path log(String name, Options run) {
        return run.out().resolve("logs").resolve(name + ".log");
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

    public static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
