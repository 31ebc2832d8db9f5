package dev.weir.internal.store;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Chooses the buckets that a full shard forgets.
 *
 * <p>Buckets that are less than half spent go first, whatever their limit. After that the limits that are growing
 * fastest pay, so a spray on one limit frees nobody who is blocked on another. They pay with their least spent, and
 * then with those that were blocked last, which are the spray's own. Only while they hold under an eighth of the shard
 * do the largest limits pay for them; otherwise an old spray could keep every new limit from counting.
 */
final class Eviction {
    private static final int LEVELS = 1024;
    private static final int HALF_SPENT = LEVELS / 2;
    private static final int OVERDRAWN = 2 * LEVELS;
    private static final int ANY = OVERDRAWN + 1;

    private final long now;
    private int excess;

    private Eviction(long now) {
        this.now = now;
    }

    /** Makes live buckets full until no more than {@code keep} are left. The tables need a rebuild afterwards. */
    static void trim(List<BucketTable> tables, int keep, long now) {
        Eviction eviction = new Eviction(now);
        eviction.excess = eviction.live(tables) - keep;
        eviction.drop(tables, HALF_SPENT);
        if (eviction.excess > 0) {
            int inserts = tables.stream().mapToInt(table -> table.recentInserts).sum();
            List<BucketTable> growing = leading(tables, table -> table.recentInserts, inserts / 2);
            eviction.drop(eviction.live(growing) > keep / 8 ? growing : List.of(), ANY);
            eviction.drop(leading(tables, BucketTable::used, keep / 2), ANY);
        }
    }

    /** The fewest tables whose measures add up to more than that. */
    private static List<BucketTable> leading(List<BucketTable> tables, ToIntFunction<BucketTable> measure, int total) {
        List<BucketTable> sorted = tables.stream()
                .sorted(Comparator.comparingInt(measure).reversed())
                .toList();
        int count = 0;
        for (int sum = 0; sum <= total && count < sorted.size(); count++) {
            sum += measure.applyAsInt(sorted.get(count));
        }
        return sorted.subList(0, count);
    }

    private int live(List<BucketTable> tables) {
        return tables.stream().mapToInt(table -> table.countLive(now)).sum();
    }

    private void drop(List<BucketTable> tables, int belowRank) {
        if (excess <= 0) {
            return;
        }
        int[] ranked = new int[ANY];
        for (BucketTable table : tables) {
            table.forEachLive(now, (key, fullAt) -> ranked[rank(table.meter, fullAt)]++);
        }
        int[] toDrop = new int[ANY];
        int before = excess;
        for (int rank = 0; rank < ANY; rank++) {
            toDrop[rank] = rank < belowRank ? Math.min(ranked[rank], excess) : 0;
            excess -= toDrop[rank];
        }
        // Those of one rank go at even steps. Taking the first would crowd the rest of the array, time after time.
        int[] due = new int[ANY];
        for (BucketTable table : excess < before ? tables : List.<BucketTable>of()) {
            table.forEachLive(now, (key, fullAt) -> {
                int rank = rank(table.meter, fullAt);
                due[rank] += toDrop[rank];
                if (due[rank] >= ranked[rank]) {
                    due[rank] -= ranked[rank];
                    table.put(key, now, now);
                }
            });
        }
    }

    /** The share that is spent; and above all of those, how long a blocked bucket has been so. */
    private int rank(Meter meter, long fullAt) {
        long room = meter.window() - (fullAt - now);
        if (room >= meter.unit()) {
            return (int) ((double) (fullAt - now) / meter.window() * LEVELS);
        }
        // The leading bits of a double are a logarithm, here with 16 levels to each doubling.
        return room < 0 ? OVERDRAWN : LEVELS + (int) ((Double.doubleToRawLongBits(room + 1.0) >> 48) - (1023 << 4));
    }
}
