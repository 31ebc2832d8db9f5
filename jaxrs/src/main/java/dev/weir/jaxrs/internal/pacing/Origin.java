package dev.weir.jaxrs.internal.pacing;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Holds the threads that call one origin until its {@link Pace} lets them go, and its Retry-After has passed. */
final class Origin {
    /** After this long a call finds out whether a Retry-After still stands: a ban gets lifted, a plan raised. */
    private static final Duration LONGEST_HOLD = Duration.ofDays(1);

    private final Lock lock = new ReentrantLock(true);
    private final Condition answered = lock.newCondition();
    private final Pace pace =
            new Pace(System.nanoTime(), () -> ThreadLocalRandom.current().nextDouble());
    private long heldUntilNanos = System.nanoTime();
    private int heldByStatus;

    /** What stands in for the size of a body that is known only once it has been written. */
    volatile long lastBodyBytes;

    /** What becomes of a call that wants to leave. */
    sealed interface Turn {}

    record Left(Origin origin, Pace.Call call, long bodyBytes) implements Turn {}

    /** The server has asked, with that status, for a longer wait than the caller allows. */
    record Held(int status, Duration remaining) implements Turn {}

    /** Waits for this call's turn. A turn past the longest wait is skipped, but a Retry-After never is. */
    Turn depart(long bodyBytes, Duration longestWait) throws InterruptedIOException {
        long deadlineNanos = System.nanoTime() + longestWait.toNanos();
        lock.lock();
        try {
            while (true) {
                long nowNanos = System.nanoTime();
                long leftNanos = Math.max(0, deadlineNanos - nowNanos);
                long heldNanos = Math.max(0, heldUntilNanos - nowNanos);
                if (heldNanos > leftNanos) {
                    return new Held(heldByStatus, Duration.ofNanos(heldNanos));
                }
                long turnNanos = pace.waitNanos(bodyBytes, nowNanos);
                long waitNanos = Math.max(heldNanos, turnNanos > leftNanos ? 0 : turnNanos);
                if (waitNanos == 0) {
                    return new Left(this, pace.depart(bodyBytes, nowNanos), bodyBytes);
                }
                answered.awaitNanos(waitNanos);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the server's rate limit");
        } finally {
            lock.unlock();
        }
    }

    /** Lets no call leave for that long. */
    void hold(int status, Duration retryAfter) {
        long untilNanos = System.nanoTime() + Math.min(retryAfter.toNanos(), LONGEST_HOLD.toNanos());
        lock.lock();
        try {
            if (untilNanos - heldUntilNanos > 0) {
                heldUntilNanos = untilNanos;
                heldByStatus = status;
            }
        } finally {
            lock.unlock();
        }
    }

    /** Takes in a response, and returns the wait before another such call. */
    Duration answered(Left left, List<Quota> quotas) {
        lock.lock();
        try {
            long nowNanos = System.nanoTime();
            pace.answered(left.call, quotas, nowNanos);
            answered.signalAll();
            return Duration.ofNanos(pace.waitNanos(left.bodyBytes, nowNanos));
        } finally {
            lock.unlock();
        }
    }
}
