package dev.weir.internal.cluster;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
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

    /**
     * The thread inherits no thread-locals. Payara would otherwise see the application there, and tie the map to it with
     * an object that no other member can read.
     */
    private static void start(Runnable work) {
        Thread thread = new Thread(null, work, "weir-errand", 0, false);
        thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
        thread.start();
    }
}
