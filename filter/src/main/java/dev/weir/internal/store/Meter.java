package dev.weir.internal.store;

import java.math.BigInteger;
import java.time.Duration;

/**
 * One limit's numbers. Buckets under meters with the same id live in the same table.
 *
 * <p>A bucket's <em>debt</em> is what has been spent of it. Under a meter that refills, debt is the nanoseconds until
 * the bucket is full again. Under any other it is a plain count of units.
 */
public final class Meter {
    /** About 18 years. An overdraft ends here, which keeps sums and the wire's packed words from overflowing. */
    public static final long MAX_DEBT = 1L << 59;

    /** The end of a count that nothing clears. */
    public static final long FOREVER = Long.MAX_VALUE;

    /** A limit with at least this window is kept in the database, if there is one. */
    public static final Duration LONG_WINDOW = Duration.ofHours(1);

    private final long id;
    private final long quota;
    private final long window;
    private final long unit;

    /** @param window nanoseconds; or for a count, the epoch second at which it ends, negated */
    public Meter(long id, long quota, long window) {
        this.id = id;
        this.quota = quota;
        this.window = window;
        this.unit = window > 0 ? window / quota : 1;
    }

    /** The id depends on the name and the numbers alone, so every node and every restart finds the same buckets. */
    public static Meter named(String name, long quota, Duration window) {
        return new Meter(idOf(name, quota, window.toNanos()), quota, window.toNanos());
    }

    /** A count that is dropped some time after that second. Its id leaves the quota out, so usage outlasts a change. */
    public static Meter counting(String name, long quota, long endEpochSecond) {
        return new Meter(idOf(name, 0, -endEpochSecond), quota, -endEpochSecond);
    }

    private static long idOf(String name, long quota, long window) {
        KeyHash hash = new DigestHash();
        return hash.add(hash.add(KeyHash.EMPTY, name), quota, window);
    }

    /** The buckets of that table, under these numbers. */
    public Meter inTableOf(Meter other) {
        return new Meter(other.id, quota, window);
    }

    public long id() {
        return id;
    }

    public long quota() {
        return quota;
    }

    /** As the constructor takes it. */
    public long window() {
        return window;
    }

    public boolean refills() {
        return window > 0;
    }

    public long endEpochSecond() {
        return -window;
    }

    /** The debt of one unit, rounded down so that a request that arrives when a unit is due passes. */
    public long unit() {
        return unit;
    }

    /** The debt of the whole quota. */
    public long capacity() {
        return refills() ? window : quota;
    }

    /**
     * The most debt that single units may run up. For a large quota the nanoseconds lost to rounding would add up to
     * an extra unit within the window, so the room ends just short of it.
     */
    public long unitCapacity() {
        return Math.min(capacity(), (quota + 1) * unit - 1);
    }

    /** The debt of that many units, rounded once. */
    public long debtOf(long units) {
        return scale(units, capacity(), quota);
    }

    /** How many whole units that debt is. */
    public long unitsIn(long debt) {
        return scale(debt, quota, capacity());
    }

    private static long scale(long value, long times, long over) {
        long product = value * times;
        if (Math.multiplyHigh(value, times) == 0 && product >= 0) {
            return Math.min(product / over, MAX_DEBT);
        }
        return BigInteger.valueOf(value)
                .multiply(BigInteger.valueOf(times))
                .divide(BigInteger.valueOf(over))
                .min(BigInteger.valueOf(MAX_DEBT))
                .longValue();
    }
}
