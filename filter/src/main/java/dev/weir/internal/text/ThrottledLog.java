package dev.weir.internal.text;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A warning that requests can set off, written with pauses so that they cannot flood the log. */
public final class ThrottledLog {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final long pauseNanos;
    private final LongSupplier nanoTime;
    private final AtomicLong nextAt;

    /** At most once a minute. */
    public ThrottledLog() {
        this(Duration.ofMinutes(1), System::nanoTime);
    }

    public ThrottledLog(Duration pause, LongSupplier nanoTime) {
        this.pauseNanos = pause.toNanos();
        this.nanoTime = nanoTime;
        this.nextAt = new AtomicLong(nanoTime.getAsLong());
    }

    public void warn(String message, Throwable cause) {
        if (takeTurn()) {
            LOG.log(Level.WARNING, message, cause);
        }
    }

    public void warn(Supplier<String> message) {
        if (takeTurn()) {
            LOG.log(Level.WARNING, message.get());
        }
    }

    private boolean takeTurn() {
        long due = nextAt.get();
        long now = nanoTime.getAsLong();
        return now - due >= 0 && nextAt.compareAndSet(due, now + pauseNanos);
    }
}
