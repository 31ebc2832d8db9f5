package dev.weir.internal.store;

import java.util.function.LongSupplier;

/**
 * The time of shards. It starts at zero and advances by what the host's clock advances, so it never runs backwards,
 * and readings of two hosts' clocks are never compared. Thread-safe.
 */
public final class ShardClock {
    private LongSupplier source;
    private long reading;
    private long now;

    public ShardClock(LongSupplier source) {
        this.source = source;
        this.reading = source.getAsLong();
    }

    public synchronized long now() {
        long previous = reading;
        reading = source.getAsLong();
        now += Math.max(reading - previous, 0);
        return now;
    }

    /** Tells what follows a reset from what came before it, also on a clock that stands still. */
    public synchronized void after(Operation operation) {
        now += operation == Operation.RESET || operation == Operation.CLEAR ? 1 : 0;
    }

    /** Continues from the time of the shard that this one copies. */
    public synchronized void set(long time) {
        reading = source.getAsLong();
        now = time;
    }

    public synchronized void follow(LongSupplier other) {
        if (!other.equals(source)) {
            source = other;
            set(now);
        }
    }
}
