package dev.weir.internal.work;

import dev.weir.internal.text.ThrottledLog;
import java.util.PriorityQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/**
 * One thread that outlives whatever its tasks throw. The JDK's executors would lose their thread, or a periodic task, to
 * an {@link OutOfMemoryError} in their own bookkeeping; here waiting and repeating allocate nothing.
 */
public final class Chores implements Scheduler, AutoCloseable {
    private static final long STOP_MILLIS = 5000;

    private static final class Task {
        final Runnable work;
        final long order;

        /** Zero to run once. */
        final long pauseNanos;

        long dueAt;

        Task(Runnable work, long order, long dueAt, long pauseNanos) {
            this.work = work;
            this.order = order;
            this.dueAt = dueAt;
            this.pauseNanos = pauseNanos;
        }
    }

    private final PriorityQueue<Task> tasks = new PriorityQueue<>(
            (a, b) -> a.dueAt == b.dueAt ? Long.compare(a.order, b.order) : Long.signum(a.dueAt - b.dueAt));
    private final ThrottledLog failures = new ThrottledLog();
    private final Thread thread;
    private long added;
    private volatile boolean closed;

    /** The thread starts with the first task. */
    public Chores(String threadName) {
        thread = threads(threadName).newThread(this::work);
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
    public void after(long nanos, Runnable task) {
        add(task, nanos, 0);
    }

    @Override
    public void every(long nanos, Runnable task) {
        add(task, nanos, nanos);
    }

    /** Lets the running task end, and drops the others. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        try {
            if (!thread.equals(Thread.currentThread())) {
                thread.join(STOP_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void add(Runnable work, long nanos, long pauseNanos) {
        synchronized (tasks) {
            if (closed) {
                return;
            }
            tasks.add(new Task(work, added, System.nanoTime() + nanos, pauseNanos));
            if (added++ == 0) {
                thread.start();
            }
        }
        if (!thread.equals(Thread.currentThread())) {
            LockSupport.unpark(thread);
        }
    }

    private void work() {
        while (!closed) {
            try {
                runNext();
            } catch (OutOfMemoryError e) {
                // Reporting it would take memory too, and the application is getting the same error.
            }
        }
    }

    private void runNext() {
        Task task;
        long wait;
        synchronized (tasks) {
            long now = System.nanoTime();
            task = tasks.peek();
            wait = task == null ? Long.MAX_VALUE : task.dueAt - now;
            if (task != null && wait <= 0) {
                tasks.remove();
                if (task.pauseNanos > 0) {
                    task.dueAt = now + task.pauseNanos;
                    tasks.add(task);
                }
            }
        }
        if (task == null || wait > 0) {
            Thread.interrupted();
            LockSupport.parkNanos(this, wait);
            return;
        }
        try {
            task.work.run();
        } catch (RuntimeException | Error e) {
            failures.warn("A background task of Weir's failed.", e);
        }
    }
}
