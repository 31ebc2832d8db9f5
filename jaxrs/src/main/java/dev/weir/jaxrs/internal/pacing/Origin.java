package dev.weir.jaxrs.internal.pacing;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Holds the threads that call one origin until its {@link Pace} lets them go. */
final class Origin {
    private final Lock lock = new ReentrantLock(true);
    private final Condition answered = lock.newCondition();
    private final Pace pace =
            new Pace(System.nanoTime(), () -> ThreadLocalRandom.current().nextDouble());

    /** Waits for this call's turn, unless that is further off than the longest wait, and returns the call's number. */
    long depart(Duration longestWait) throws InterruptedIOException {
        long deadlineNanos = System.nanoTime() + longestWait.toNanos();
        lock.lock();
        try {
            while (true) {
                long nowNanos = System.nanoTime();
                long waitNanos = pace.waitNanos(nowNanos);
                if (waitNanos == 0 || waitNanos > deadlineNanos - nowNanos) {
                    return pace.depart(nowNanos);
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

    /** Takes in a response, and returns the wait before the next call. */
    Duration answered(long call, List<Quota> quotas) {
        lock.lock();
        try {
            long nowNanos = System.nanoTime();
            pace.answered(call, quotas, nowNanos);
            answered.signalAll();
            return Duration.ofNanos(pace.waitNanos(nowNanos));
        } finally {
            lock.unlock();
        }
    }
}
