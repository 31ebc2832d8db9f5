package dev.weir.internal.store;

import java.util.function.LongSupplier;

/**
 * A shard's own time. It starts at zero and advances by what the host's clock advances, so it never runs backwards,
 * and readings of two hosts' clocks are never compared.
 */
final class ShardClock {
    private LongSupplier source;
    private long reading;
    private long now;

    ShardClock(LongSupplier source) {
        this.source = source;
        this.reading = source.getAsLong();
    }

    long now() {
        long previous = reading;
        reading = source.getAsLong();
        now += Math.max(reading - previous, 0);
        return now;
    }

    /** Continues from the time of the shard that this one copies. */
    void set(long time) {
        reading = source.getAsLong();
        now = time;
    }

    void follow(LongSupplier other) {
        if (!other.equals(source)) {
            source = other;
            set(now);
        }
    }
}
