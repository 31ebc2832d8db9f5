package dev.weir.it.cluster.server;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A part of the application that takes all memory for a while. */
final class Hog {
    private static Object[] hoard;

    private Hog() {}

    /** Takes whatever other threads free, too. Returns how often an allocation failed. */
    static int exhaustHeap(Duration time) {
        long nanos = time.toNanos();
        int failures = 0;
        int size = 1 << 18;
        LockSupport.parkNanos(1);
        for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
            try {
                Object[] more = new Object[size];
                more[0] = hoard;
                hoard = more;
            } catch (OutOfMemoryError e) {
                failures++;
                size = Math.max(1, size / 8);
                LockSupport.parkNanos(20_000_000);
            }
        }
        hoard = null;
        return failures;
    }
}
