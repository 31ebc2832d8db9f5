package dev.weir.internal.work;

/** Runs short tasks off the request's thread. What a task throws is logged, and stops no other. */
public interface Scheduler {
    /** Real time, as {@link System#nanoTime} gives it. */
    long nanoTime();

    void after(long nanos, Runnable task);

    default void every(long nanos, Runnable task) {
        after(nanos, () -> {
            every(nanos, task);
            task.run();
        });
    }
}
