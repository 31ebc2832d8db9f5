package dev.weir.internal.work;

import dev.weir.internal.text.ThrottledLog;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** One thread that outlives whatever its tasks throw, an {@link OutOfMemoryError} too. */
public final class Chores implements Scheduler, AutoCloseable {
    private static final int STOP_SECONDS = 5;

    private final ScheduledThreadPoolExecutor executor;
    private final ThrottledLog failures = new ThrottledLog();

    public Chores(String threadName) {
        executor = new ScheduledThreadPoolExecutor(1, threads(threadName), new ThreadPoolExecutor.DiscardPolicy());
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Daemons that inherit no thread-locals, and so nothing of the request that happens to start them. */
    public static ThreadFactory threads(String name) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return task -> {
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setContextClassLoader(loader);
            thread.setDaemon(true);
            return thread;
        };
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    public void after(long nanos, Runnable task) {
        executor.schedule(() -> run(task), nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    public void every(long nanos, Runnable task) {
        executor.scheduleWithFixedDelay(() -> run(task), nanos, nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        executor.shutdown();
        try {
            executor.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (OutOfMemoryError e) {
            // Reporting it would take memory too, and the application is getting the same error.
        } catch (RuntimeException | Error e) {
            failures.warn("A background task of Weir's failed.", e);
        }
    }
}
