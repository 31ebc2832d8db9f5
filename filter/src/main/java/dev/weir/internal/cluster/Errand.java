package dev.weir.internal.cluster;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs a call on a thread that ends with it. Hazelcast leaves its member in a thread-local of whoever runs an operation
 * that has no partition, as starting and stopping do, and a server's thread would then keep the undeployed application.
 */
final class Errand {
    private Errand() {}

    static <T> T call(Supplier<T> task) {
        try {
            return CompletableFuture.supplyAsync(task, Errand::start).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    static void run(Runnable task) {
        call(() -> {
            task.run();
            return true;
        });
    }

    /** Throws what the work has failed with in that time. Else it completes the future, so a later failure can tell. */
    static void await(CompletableFuture<Void> work, int seconds) {
        try {
            work.get(seconds, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            work.complete(null);
        } catch (InterruptedException e) {
            work.complete(null);
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    /** Gives up on a task that fails or takes longer. */
    static void runFor(Runnable task, int seconds) {
        Thread thread = thread("weir-errand", task);
        thread.setUncaughtExceptionHandler(
                (failed, e) -> System.getLogger("dev.weir").log(Level.DEBUG, "An errand failed", e));
        thread.start();
        join(thread, TimeUnit.SECONDS.toMillis(seconds));
        thread.interrupt();
    }

    /** Interrupts the thread until it has ended, since Hazelcast swallows some interrupts. */
    static void stop(Thread thread, int seconds) {
        for (int i = 0; i < seconds * 10 && thread.isAlive(); i++) {
            thread.interrupt();
            join(thread, 100);
        }
    }

    /**
     * The thread inherits no thread-locals. Payara would otherwise see the application there, and tie the map to it with
     * an object that no other member can read.
     */
    static Thread thread(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
        return thread;
    }

    static void start(Runnable work) {
        thread("weir-errand", work).start();
    }

    private static void join(Thread thread, long millis) {
        try {
            thread.join(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
