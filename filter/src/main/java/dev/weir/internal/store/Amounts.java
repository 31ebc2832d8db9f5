package dev.weir.internal.store;

import java.util.ArrayList;
import java.util.List;

/** An amount for each of some buckets, which may be negative and does not refill. Not thread-safe. */
public final class Amounts {
    /** Each is kept as a time far ahead of a clock that stands at zero. */
    private static final long ZERO = 1L << 62;

    private final Tables tables = new Tables();

    /** How many buckets have been added to. */
    public int size() {
        return tables.used();
    }

    public long of(Charge bucket) {
        long time = tables.debt(bucket.meter(), bucket.key(), 0);
        return time == 0 ? 0 : time - ZERO;
    }

    public void add(Charge bucket, long amount) {
        tables.put(bucket.meter(), bucket.key(), ZERO + Math.min(of(bucket) + amount, Meter.MAX_DEBT), 0);
    }

    /** Their routes are lost. */
    public List<Charge> asCharges() {
        List<Charge> charges = new ArrayList<>(size());
        for (BucketTable table : tables.all()) {
            table.forEachLive(0, (key, time) -> charges.add(Charge.plain(table.meter, key, time - ZERO)));
        }
        return charges;
    }
}
