package dev.weir.internal.store;

import java.math.BigInteger;
import java.time.Duration;

/** One limit's numbers. Buckets under meters with the same id live in the same table. */
public final class Meter {
    private final long id;
    private final long quota;
    private final long windowNanos;
    private final long intervalNanos;

    public Meter(long id, long quota, long windowNanos) {
        this.id = id;
        this.quota = quota;
        this.windowNanos = windowNanos;
        this.intervalNanos = windowNanos / quota;
    }

    /** The id depends on the name and the numbers alone, so every node and every restart finds the same buckets. */
    public static Meter named(String name, long quota, Duration window) {
        KeyHash hash = new DigestHash();
        long windowNanos = window.toNanos();
        return new Meter(hash.add(hash.add(KeyHash.EMPTY, name), quota, windowNanos), quota, windowNanos);
    }

    /** The same buckets, with a unit that costs another share of the window. */
    public Meter withQuota(long otherQuota) {
        return new Meter(id, otherQuota, windowNanos);
    }

    public long id() {
        return id;
    }

    public long quota() {
        return quota;
    }

    public long windowNanos() {
        return windowNanos;
    }

    /** The refill time of one unit, rounded down so that a request that arrives when a unit is due passes. */
    public long intervalNanos() {
        return intervalNanos;
    }

    /**
     * The most debt that single units may run up. For a large quota the nanoseconds lost to rounding would add up to
     * an extra unit within the window, so the room ends just short of it.
     */
    public long unitCapacityNanos() {
        return Math.min(windowNanos, (quota + 1) * intervalNanos - 1);
    }

    /** The refill time of that many units, rounded once. */
    public long nanosFor(long units) {
        return scale(units, windowNanos, quota);
    }

    /** How many whole units refill in that time. */
    public long unitsIn(long nanos) {
        return scale(nanos, quota, windowNanos);
    }

    private static long scale(long value, long times, long over) {
        long product = value * times;
        if (Math.multiplyHigh(value, times) == 0 && product >= 0) {
            return product / over;
        }
        return BigInteger.valueOf(value)
                .multiply(BigInteger.valueOf(times))
                .divide(BigInteger.valueOf(over))
                .longValue();
    }
}
