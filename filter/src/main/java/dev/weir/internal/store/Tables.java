package dev.weir.internal.store;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A shard's buckets: a table for each limit in use, together under one cap. Not thread-safe. */
final class Tables {
    private final Map<Long, BucketTable> byMeter = new HashMap<>();

    /** Spares the hot path the boxed look-up. */
    private final @Nullable BucketTable[] recent = new BucketTable[16];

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
        return byMeter.values();
    }

    long debt(Meter meter, long key, long now) {
        BucketTable table = find(meter);
        return table == null ? 0 : table.debt(key, now);
    }

    void put(Meter meter, long key, long fullAt, long now) {
        BucketTable table = find(meter);
        if (table == null) {
            table = create(meter, 0);
        }
        if (table.put(key, fullAt, now)) {
            used++;
            if (used > ceiling) {
                Eviction.trim(all(), keep, now);
                compact(now, 0);
            } else if (table.crowded()) {
                rebuild(table, now);
            }
        }
    }

    BucketTable create(Meter meter, int expectedBuckets) {
        BucketTable table = new BucketTable(meter, expectedBuckets);
        byMeter.put(meter.id(), table);
        return table;
    }

    /** Rebuilds the tables in which refilled buckets hold more than that share of the slots; counts the live ones. */
    int compact(long now, double toleratedShare) {
        int total = 0;
        for (BucketTable table : all()) {
            int live = table.countLive(now);
            total += live;
            if (table.used() - live > table.used() * toleratedShare) {
                rebuild(table, now);
            }
        }
        all().removeIf(table -> table.used() == 0);
        Arrays.fill(recent, null);
        return total;
    }

    void clear() {
        byMeter.clear();
        Arrays.fill(recent, null);
        used = 0;
    }

    private void rebuild(BucketTable table, long now) {
        used -= table.used();
        table.rebuild(now);
        used += table.used();
    }

    private @Nullable BucketTable find(Meter meter) {
        int index = (int) meter.id() & (recent.length - 1);
        BucketTable table = recent[index];
        if (table == null || table.meter.id() != meter.id()) {
            table = byMeter.get(meter.id());
            recent[index] = table;
        }
        return table;
    }
}
