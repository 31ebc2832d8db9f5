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
            return CompletableFuture.supplyAsync(task, work -> new Thread(work, "weir-errand").start())
                    .join();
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
}
