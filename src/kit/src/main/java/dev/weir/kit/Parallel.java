package dev.weir.kit;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Numbered tasks that are under way at the same time. What a task throws reaches whoever waits for it. */
public final class Parallel {
    /** Callers that go on until they are closed. */
    public interface Running extends AutoCloseable {
        /** Returns once every caller has ended. */
        @Override
        void close();
    }

    private Parallel() {}

    /** Starts each task on a thread of its own. */
    public static <T> List<CompletableFuture<T>> start(int tasks, IntFunction<T> task) {
        return start(tasks, tasks, task);
    }

    public static <T> List<T> join(List<CompletableFuture<T>> tasks) {
        return tasks.stream().map(CompletableFuture::join).toList();
    }

    /** Runs all tasks at once, and returns their results in order. */
    public static <T> List<T> run(int tasks, IntFunction<T> task) {
        return join(start(tasks, task));
    }

    /** Shares the tasks between that many threads, and returns their results in order. */
    public static <T> List<T> run(int threads, int tasks, IntFunction<T> task) {
        return join(start(threads, tasks, task));
    }

    /** Has each thread run one task after another, numbered from 0, until they are closed or the time is up. */
    public static Running repeat(int threads, Duration longest, IntConsumer task) {
        long start = System.nanoTime();
        AtomicBoolean closed = new AtomicBoolean();
        AtomicInteger numbers = new AtomicInteger();
        List<CompletableFuture<Integer>> callers = start(threads, thread -> {
            while (!closed.get() && System.nanoTime() - start < longest.toNanos()) {
                task.accept(numbers.getAndIncrement());
            }
            return thread;
        });
        return () -> {
            closed.set(true);
            join(callers);
        };
    }

    private static <T> List<CompletableFuture<T>> start(int threads, int tasks, IntFunction<T> task) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        // Starting a thread takes longer than many a task, so none begins before all are there.
        CompletableFuture<Void> go = new CompletableFuture<>();
        try {
            return IntStream.range(0, tasks)
                    .mapToObj(number -> CompletableFuture.supplyAsync(
                            () -> {
                                go.join();
                                return task.apply(number);
                            },
                            pool))
                    .toList();
        } finally {
            go.complete(null);
            pool.shutdown();
        }
    }
}
