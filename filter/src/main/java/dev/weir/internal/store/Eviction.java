package dev.weir.internal.store;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses the buckets that a full shard forgets.
 *
 * <p>Buckets that are less than half spent go first, whatever their limit. After that the limit that is growing
 * fastest pays with its own least spent, so a spray on one limit frees nobody who is blocked on another. Only while
 * that limit holds under an eighth of the shard does the largest one pay for it; otherwise an old spray could keep
 * every new limit from counting.
 */
final class Eviction {
    private static final int LEVELS = 1024;
    private static final int HALF_SPENT = LEVELS / 2;
    private static final int ANY = 2 * LEVELS + 1;

    private final long now;
    private int excess;

    private Eviction(int excess, long now) {
        this.excess = excess;
        this.now = now;
    }

    /** Makes live buckets full until no more than {@code keep} are left. The tables need a rebuild afterwards. */
    static void trim(Collection<BucketTable> tables, int keep, long now) {
        Eviction eviction =
                new Eviction(tables.stream().mapToInt(t -> t.countLive(now)).sum() - keep, now);
        if (eviction.excess > 0) {
            eviction.dropLeastSpent(tables, HALF_SPENT);
        }
        while (eviction.excess > 0) {
            BucketTable payer = Collections.max(tables, Comparator.comparingInt(t -> t.recentInserts));
            if (payer.countLive(now) <= keep / 8) {
                payer = Collections.max(tables, Comparator.comparingInt(t -> t.countLive(now)));
            }
            eviction.dropLeastSpent(List.of(payer), ANY);
        }
        tables.forEach(table -> table.recentInserts = 0);
    }

    private void dropLeastSpent(Collection<BucketTable> tables, int belowRank) {
        int[] toDrop = new int[ANY];
        for (BucketTable table : tables) {
            table.forEachLive(now, (key, fullAt) -> toDrop[rank(table.meter, fullAt)]++);
        }
        for (int rank = 0; rank < ANY; rank++) {
            toDrop[rank] = rank < belowRank ? Math.min(toDrop[rank], excess) : 0;
            excess -= toDrop[rank];
        }
        for (BucketTable table : tables) {
            table.forEachLive(now, (key, fullAt) -> {
                if (toDrop[rank(table.meter, fullAt)]-- > 0) {
                    table.put(key, now, now);
                }
            });
        }
    }

    /** The share that is spent, with every blocked bucket above every other. */
    private int rank(Meter meter, long fullAt) {
        long debt = Math.min(fullAt - now, meter.windowNanos());
        int level = (int) ((double) debt / meter.windowNanos() * LEVELS);
        return debt + meter.intervalNanos() > meter.windowNanos() ? LEVELS + level : level;
    }
}
