package dev.weir.it.cluster.harness;

import java.time.Duration;

/** Prints the measurements that docs/guarantees.md quotes. */
public final class Figures {
    private Figures() {}

    public static void print(String what, Object value) {
        System.out.println("Figure: " + what + ": " + value);
    }

    /** Runs the action, and prints and returns how long it took. */
    public static Duration time(String what, Runnable action) {
        Duration took = took(action);
        print(what, took.toMillis() + " ms");
        return took;
    }

    public static Duration took(Runnable action) {
        long start = System.nanoTime();
        action.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
