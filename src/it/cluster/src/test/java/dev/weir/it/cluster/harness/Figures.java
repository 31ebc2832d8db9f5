package dev.weir.it.cluster.harness;

/** Prints the measurements that docs/guarantees.md quotes. */
public final class Figures {
    private Figures() {}

    public static void print(String what, Object value) {
        System.out.println("Figure: " + what + ": " + value);
    }

    /** Runs the action, and prints how long it took. */
    public static void time(String what, Runnable action) {
        long start = System.nanoTime();
        action.run();
        print(what, (System.nanoTime() - start) / 1_000_000 + " ms");
    }
}
