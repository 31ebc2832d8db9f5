package dev.weir.internal.text;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A warning that requests can set off, written at most once a minute so that they cannot flood the log. */
public final class ThrottledLog {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final long PAUSE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final AtomicLong nextAt = new AtomicLong(System.nanoTime());

    public void warn(String message, Throwable cause) {
        long due = nextAt.get();
        long now = System.nanoTime();
        if (now - due >= 0 && nextAt.compareAndSet(due, now + PAUSE_NANOS)) {
            LOG.log(Level.WARNING, message, cause);
        }
    }
}
