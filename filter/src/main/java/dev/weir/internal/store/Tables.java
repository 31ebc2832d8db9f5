package dev.weir.internal.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shard's buckets: a table for each limit in use, together under one cap. Not thread-safe. */
final class Tables {
    private final List<BucketTable> tables = new ArrayList<>();

    /** The tables by meter id, with linear probing: a map's boxed look-up would show in every decision. */
    private @Nullable BucketTable[] index = new BucketTable[1];

    private int used;
    private int keep = Integer.MAX_VALUE;
    private int ceiling = Integer.MAX_VALUE;

    /**
     * Keys do not spread evenly, so a shard keeps several standard deviations more than its share: nothing is evicted
     * while the store as a whole is below its cap. The ceiling lies higher again, so that one eviction serves many
     * inserts.
     */
    void capAt(int share) {
        keep = share + 8 * (int) Math.sqrt(share);
        ceiling = keep + keep / 16;
    }

    Collection<BucketTable> all() {
        return tables;
    }

    long debt(Meter meter, long key, long now) {
        BucketTable table = find(meter);
        return table == null ? 0 : table.debtAt(table.find(key), now);
    }

    /** Notes in the charge where its bucket is, which spares the write that follows a second search. */
    long debt(Charge charge, long now) {
        BucketTable table = find(charge.meter);
        if (table == null) {
            return 0;
        }
        charge.slot = table.find(charge.key);
        return table.debtAt(charge.slot, now);
    }

    void put(Charge charge, long fullAt, long now) {
        BucketTable table = find(charge.meter);
        if (table == null || !table.replace(charge.slot, charge.key, fullAt)) {
            put(charge.meter, charge.key, fullAt, now);
        }
    }

    void put(Meter meter, long key, long fullAt, long now) {
        BucketTable table = find(meter);
        if (table == null) {
            table = create(meter, 0);
        }
        if (table.put(key, fullAt, now)) {
            used++;
            if (used > ceiling) {
                Eviction.trim(tables, keep, now);
                compact(now, 0);
            } else if (table.crowded()) {
                rebuild(table, now);
            }
        }
    }

    BucketTable create(Meter meter, int expectedBuckets) {
        BucketTable table = new BucketTable(meter, expectedBuckets);
        tables.add(table);
        if (2 * tables.size() > index.length) {
            reindex();
        } else {
            index[slotOf(table.meterId)] = table;
        }
        return table;
    }

    /** Rebuilds the tables in which refilled buckets hold more than that share of the slots; counts the live ones. */
    int compact(long now, double toleratedShare) {
        int total = 0;
        for (BucketTable table : tables) {
            int live = table.countLive(now);
            total += live;
            if (table.used() - live > table.used() * toleratedShare) {
                rebuild(table, now);
            }
        }
        tables.removeIf(table -> table.used() == 0);
        reindex();
        return total;
    }

    void clear() {
        tables.clear();
        reindex();
        used = 0;
    }

    private void rebuild(BucketTable table, long now) {
        used -= table.used();
        table.rebuild(now);
        used += table.used();
    }

    private @Nullable BucketTable find(Meter meter) {
        return index[slotOf(meter.id())];
    }

    private int slotOf(long meterId) {
        for (int slot = (int) meterId; ; slot++) {
            BucketTable table = index[slot & (index.length - 1)];
            if (table == null || table.meterId == meterId) {
                return slot & (index.length - 1);
            }
        }
    }

    private void reindex() {
        index = new BucketTable[4 * Integer.highestOneBit(tables.size() + 1)];
        tables.forEach(table -> index[slotOf(table.meterId)] = table);
    }
}
