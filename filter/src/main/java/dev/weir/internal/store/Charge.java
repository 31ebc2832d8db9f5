package dev.weir.internal.store;

/**
 * A demand on one bucket. It fits while debt and amount together stay within the capacity.
 *
 * @param route charges with the same route have the same owner, however many shards there are
 */
public record Charge(Meter meter, long key, long route, Kind kind, long amount, long capacity) {
    /** A capacity that any charge fits, even a new count in a store that is at its cap. */
    public static final long ALL_ROOM = 2 * Meter.MAX_DEBT;

    public enum Kind {
        PLAIN,
        /** Leads its step. It is taken even if the rest is refused, and when it refuses nothing else counts. */
        GATE,
        /** Is not added to the debt, but held beside it as the step's place, until that is given up. */
        HELD
    }

    /** Against the meter's whole capacity, and routed by its key. */
    static Charge plain(Meter meter, long key, long amount) {
        return new Charge(meter, key, key, Kind.PLAIN, amount, meter.capacity());
    }

    /** A wait as a client is told it: in whole seconds, rounded up. */
    public static long seconds(long nanos) {
        return (nanos + 999_999_999) / 1_000_000_000;
    }

    /** By how much a charge misses; zero or less if it fits. Under a meter that refills, this is the wait. */
    public static long excess(long debt, long amount, long capacity) {
        return debt + amount - capacity;
    }

    public long excess(long debt) {
        return excess(debt, amount, capacity);
    }

    /** Which of that many shards owns the charge. Each has an equal range of routes, taken as unsigned. */
    public int shardAmong(int shards) {
        return (int) (((route >>> 32) * shards) >>> 32);
    }

    /** One number for the meter and the key. */
    public long bucket() {
        return key ^ meter.id() * 0x9E3779B97F4A7C15L;
    }

    /** A plain charge of another amount on the same bucket. */
    public Charge of(long otherAmount) {
        return new Charge(meter, key, route, Kind.PLAIN, otherAmount, capacity);
    }
}
