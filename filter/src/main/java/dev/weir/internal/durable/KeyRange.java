package dev.weir.internal.durable;

/** The keys from one position up to another. A position is a key's upper half, counted from the least key. */
record KeyRange(long from, long to) {
    static final long END = 1L << 32;

    static long positionOf(long key) {
        return (key >> 32) - Integer.MIN_VALUE;
    }

    long firstKey() {
        return (from + Integer.MIN_VALUE) << 32;
    }

    long lastKey() {
        return ((to + Integer.MIN_VALUE) << 32) - 1;
    }
}
