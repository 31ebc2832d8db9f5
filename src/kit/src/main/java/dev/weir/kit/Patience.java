package dev.weir.kit;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** How long the kit waits for anything: long enough for a busy machine, since no test is about speed. */
final class Patience {
    static final Duration LONGEST = Duration.ofMinutes(4);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    private Patience() {}

    static void until(BooleanSupplier happened, Supplier<String> complaint) {
        long start = System.nanoTime();
        while (!happened.getAsBoolean()) {
            if (System.nanoTime() - start > LONGEST.toNanos()
                    || Thread.currentThread().isInterrupted()) {
                throw new AssertionError(complaint.get());
            }
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
    }
}
