package dev.weir.internal.store;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * One of the in-process store's shards, with its lock. The lock is held for some tens of nanoseconds, so it wakes no
 * waiter: that halves its cost, and a thread that finds it taken naps while the holder keeps the shard in its cache.
 */
@SuppressWarnings("serial") // Never serialized. Being its own flag saves a step through memory.
final class Stripe extends AtomicInteger {
    private static final int SPINS = 4;
    private static final long NAP_NANOS = 20_000;

    final Shard shard = new Shard(Shard.NO_LEASE);
    private long now;

    void lock() {
        for (int tries = 0; get() != 0 || !compareAndSet(0, 1); tries++) {
            if (tries < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
    }

    void unlock() {
        setRelease(0);
    }

    /** The clock is read before the lock is taken, so another thread may have brought a later time. */
    long advanceTo(long time) {
        now = Math.max(now, time);
        return now;
    }
}
