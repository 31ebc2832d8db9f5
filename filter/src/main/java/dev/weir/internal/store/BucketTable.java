package dev.weir.internal.store;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The buckets of one limit, as (key, full-at time) pairs in one array with linear probing. A bucket whose time has
 * passed equals no bucket, so nothing is ever deleted: its slot is reused, or dropped when the array is rebuilt. Not
 * thread-safe.
 */
final class BucketTable {
    private static final int MIN_SLOTS = 4;
    private static final int BLOCK_WORDS = 1024;
    private static final long FREE = 0;

    /** Receives live buckets. */
    interface Visitor<E extends Exception> {
        void visit(long key, long fullAt) throws E;
    }

    final Meter meter;
    final long meterId;

    /** Random, so that chosen keys cannot build long probe runs. */
    final long seed;

    /** Slots taken while the shard was above its cap, which tells the limit that is being sprayed. */
    int recentInserts;

    private long[] pairs;
    private int used;

    BucketTable(Meter meter) {
        this(meter, 0, ThreadLocalRandom.current().nextLong());
    }

    BucketTable(Meter meter, int expectedBuckets, long seed) {
        this.seed = seed;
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
        while (oneIfLive(slot, now) == 1) {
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
            live += oneIfLive(i, now);
        }
        return live;
    }

    /** The visitor may {@link #put} the bucket that it is given. */
    <E extends Exception> void forEachLive(long now, Visitor<E> visitor) throws E {
        // Slots are live at random, so a block's are gathered first, with no branch for the processor to guess.
        long[] live = new long[Math.min(pairs.length, BLOCK_WORDS)];
        for (int start = 0; start < pairs.length; start += live.length) {
            int size = 0;
            for (int i = start, end = Math.min(start + live.length, pairs.length); i < end; i += 2) {
                live[size] = pairs[i];
                live[size + 1] = pairs[i + 1];
                size += 2 * oneIfLive(i, now);
            }
            for (int i = 0; i < size; i += 2) {
                visitor.visit(live[i], live[i + 1]);
            }
        }
    }

    /** Moves the live buckets to an array that they fill by half, whether that is growing or shrinking. */
    void rebuild(long now) {
        long[] old = pairs;
        allocate(countLive(now));
        addAll(old, old.length, now, 0);
    }

    /**
     * Adds the live ones among that many words of pairs. The table has room for them, and none of their keys.
     *
     * @param shift what each time has had added
     */
    void addAll(long[] words, int length, long now, long shift) {
        long[] target = pairs;
        int added = 0;
        for (int from = 0; from < length; from += 2) {
            if (words[from + 1] - shift > now) {
                int to = home(words[from]);
                while (target[to] != FREE) {
                    to = after(to);
                }
                target[to] = words[from];
                target[to + 1] = words[from + 1] - shift;
                added++;
            }
        }
        used += added;
    }

    private void allocate(int buckets) {
        pairs = new long[2 * Math.max(MIN_SLOTS, 2 * buckets)];
        used = 0;
    }

    /** It rises with the mixed key at any size, so copying a table under the same seed reads and writes in order. */
    private int home(long key) {
        long mixed = (key ^ seed) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return (int) (((mixed >>> 32) * pairs.length) >>> 32) & ~1;
    }

    private int after(int index) {
        return index + 2 == pairs.length ? 0 : index + 2;
    }

    /** A free slot has the time zero, and no clock is before that. */
    private int oneIfLive(int index, long now) {
        return (int) ((now - pairs[index + 1]) >>> 63);
    }

    private static long stored(long key) {
        return key == FREE ? -1 : key;
    }
}
