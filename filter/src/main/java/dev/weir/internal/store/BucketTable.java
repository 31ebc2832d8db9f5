package dev.weir.internal.store;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The buckets of one limit, as (key, full-at time) pairs in one array with linear probing. A bucket whose time has
 * passed equals no bucket, so nothing is ever deleted: its slot is reused, or dropped when the array is rebuilt. Not
 * thread-safe.
 */
final class BucketTable {
    private static final int MIN_SLOTS = 4;
    private static final long FREE = 0;

    /** Receives live buckets. */
    interface Visitor<E extends Exception> {
        void visit(long key, long fullAt) throws E;
    }

    final Meter meter;
    final long meterId;

    /** Slots taken while the shard was above its cap, which tells the limit that is being sprayed. */
    int recentInserts;

    private long[] pairs;
    private int used;
    private long seed;

    BucketTable(Meter meter, int expectedBuckets) {
        this.meter = meter;
        this.meterId = meter.id();
        allocate(expectedBuckets);
    }

    /** Slots in use, some of them by buckets that have refilled since. */
    int used() {
        return used;
    }

    /** The bucket's slot, or else the free one at which the search ended. It holds until the next insert. */
    int find(long key) {
        long stored = stored(key);
        int slot = home(stored);
        while (pairs[slot] != stored && pairs[slot] != FREE) {
            slot = after(slot);
        }
        return slot;
    }

    long debtAt(int slot, long now) {
        return Math.max(pairs[slot + 1] - now, 0);
    }

    /** Sets the time if that slot holds the bucket, and says whether it does. */
    boolean replace(int slot, long key, long fullAt) {
        boolean holds = pairs[slot] == stored(key);
        if (holds) {
            pairs[slot + 1] = fullAt;
        }
        return holds;
    }

    /** Returns whether the bucket took a slot that was not in use. */
    boolean put(long key, long fullAt, long now) {
        if (replace(find(key), key, fullAt)) {
            return false;
        }
        int slot = home(stored(key));
        while (isLive(pairs, slot, now)) {
            slot = after(slot);
        }
        boolean unused = pairs[slot] == FREE;
        pairs[slot] = stored(key);
        pairs[slot + 1] = fullAt;
        if (unused) {
            used++;
        }
        return unused;
    }

    /** Three slots in four are in use: time to {@link #rebuild}. */
    boolean crowded() {
        return used * 8L > pairs.length * 3L;
    }

    int countLive(long now) {
        int live = 0;
        for (int i = 0; i < pairs.length; i += 2) {
            live += isLive(pairs, i, now) ? 1 : 0;
        }
        return live;
    }

    /** The visitor may {@link #put} the bucket that it is given. */
    <E extends Exception> void forEachLive(long now, Visitor<E> visitor) throws E {
        for (int i = 0; i < pairs.length; i += 2) {
            if (isLive(pairs, i, now)) {
                visitor.visit(pairs[i], pairs[i + 1]);
            }
        }
    }

    /** Moves the live buckets to an array that they fill by half, whether that is growing or shrinking. */
    void rebuild(long now) {
        long[] old = pairs;
        int live = countLive(now);
        allocate(live);
        used = live;
        for (int from = 0; from < old.length; from += 2) {
            if (isLive(old, from, now)) {
                int to = home(old[from]);
                while (pairs[to] != FREE) {
                    to = after(to);
                }
                pairs[to] = old[from];
                pairs[to + 1] = old[from + 1];
            }
        }
    }

    /** Each array has its own seed, so neither chosen keys nor eviction in slot order can build long probe runs. */
    private void allocate(int buckets) {
        pairs = new long[2 * Math.max(MIN_SLOTS, 2 * buckets)];
        seed = ThreadLocalRandom.current().nextLong();
    }

    private int home(long key) {
        long mixed = (key ^ seed) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return (int) (((mixed >>> 32) * pairs.length) >>> 32) & ~1;
    }

    private int after(int index) {
        return index + 2 == pairs.length ? 0 : index + 2;
    }

    private static boolean isLive(long[] pairs, int index, long now) {
        return pairs[index] != FREE && pairs[index + 1] > now;
    }

    private static long stored(long key) {
        return key == FREE ? -1 : key;
    }
}
