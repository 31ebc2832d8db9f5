package dev.weir.internal.work;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.text.ThrottledLog;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds one extension of the application's, and calls it on the request's own thread, where its context is. Only so
 * many threads may be inside at once, so an extension that stalls holds those and no more.
 */
public final class Bulkhead<T> {
    private static final int THREADS = 16;

    /** How long a thread waits to get in, and after how long without anyone coming out it does not wait at all. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final T extension;
    private final String name;
    private final String consequence;
    private final Semaphore inside = new Semaphore(THREADS);
    private final ThrottledLog failures = new ThrottledLog();
    private volatile boolean stalled;

    /** The name and what happens when it fails are for the log. */
    public Bulkhead(T extension, String name, String consequence) {
        this.extension = extension;
        this.name = name;
        this.consequence = consequence;
    }

    /** Returns null if the call threw anything, returned null, or could not be made. */
    public <R> @Nullable R call(Function<T, R> call) {
        if (!inside.tryAcquire() && !waitForRoom()) {
            failures.warn(() -> name + " is not answering, " + consequence + ".");
            return null;
        }
        try {
            return requireNonNull(call.apply(extension), "It returned null");
        } catch (Throwable e) {
            failures.warn(name + " failed, " + consequence + ".", e);
            return null;
        } finally {
            if (stalled) {
                stalled = false;
            }
            inside.release();
        }
    }

    private boolean waitForRoom() {
        try {
            if (!stalled && inside.tryAcquire(PATIENCE_NANOS, TimeUnit.NANOSECONDS)) {
                return true;
            }
            stalled = true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }
}
