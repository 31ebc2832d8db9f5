package dev.weir.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table of buckets for each limit in use, together under one cap. Not thread-safe. */
final class Tables {
    private final List<BucketTable> tables = new ArrayList<>();

    /** The tables by meter id, with linear probing: a map's boxed look-up would show in every decision. */
    private @Nullable BucketTable[] index = new BucketTable[1];

    private int used;
    private int keep = Integer.MAX_VALUE;
    private int ceiling = Integer.MAX_VALUE;

    /** Eviction waits for a ceiling that lies a little higher, so that one serves many inserts. */
    void evictAbove(int buckets) {
        keep = buckets;
        ceiling = keep + keep / 16;
    }

    List<BucketTable> all() {
        return tables;
    }

    int used() {
        return used;
    }

    long debt(Meter meter, long key, long now) {
        BucketTable table = find(meter);
        return table == null ? 0 : table.debtAt(table.find(key), now);
    }

    /** Adds the amount if it fits, with one search for both the read and the write. Returns the debt before. */
    long takeIfItFits(Meter meter, long key, long amount, long capacity, long now) {
        BucketTable table = find(meter);
        int slot = table == null ? 0 : table.find(key);
        long debt = table == null ? 0 : table.debtAt(slot, now);
        long fullAt = now + debt + amount;
        if (Charge.excess(debt, amount, capacity) <= 0 && (table == null || !table.replace(slot, key, fullAt))) {
            put(meter, key, fullAt, now);
        }
        return debt;
    }

    void put(Meter meter, long key, long fullAt, long now) {
        BucketTable table = find(meter);
        if (table == null) {
            table = new BucketTable(meter);
            add(table);
        }
        if (table.put(key, fullAt, now)) {
            table.recentInserts += ++used > keep ? 1 : 0;
            if (used > ceiling) {
                Eviction.trim(tables, keep, now);
                tables.forEach(each -> each.recentInserts = 0);
                compact(now, 0);
            } else if (table.crowded()) {
                rebuild(table, now);
            }
        }
    }

    void add(BucketTable table) {
        tables.add(table);
        used += table.used();
        if (2 * tables.size() > index.length) {
            reindex();
        } else {
            index[slotOf(table.meterId)] = table;
        }
    }

    /** Rebuilds the tables in which refilled buckets hold more than that share of the slots. */
    void compact(long now, double toleratedShare) {
        for (BucketTable table : tables) {
            if (table.used() - table.countLive(now) > table.used() * toleratedShare) {
                rebuild(table, now);
            }
        }
        tables.removeIf(table -> table.used() == 0);
        reindex();
    }

    void dropIf(Predicate<Meter> dropped) {
        tables.removeIf(table -> dropped.test(table.meter));
        used = tables.stream().mapToInt(BucketTable::used).sum();
        reindex();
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
