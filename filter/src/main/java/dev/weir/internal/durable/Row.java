package dev.weir.internal.durable;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.util.concurrent.TimeUnit;

/**
 * One bucket's debt at a moment of the wall clock. A debt of zero is kept for a while too, so that an earlier reading
 * which is written late does not undo a reset.
 *
 * @param ticket of two readings of a bucket, the later one has the greater
 */
record Row(Meter meter, long key, long route, long debt, long readAtMillis, long ticket) {
    static Row of(Charge bucket, long debt, long readAtMillis, long ticket) {
        return new Row(bucket.meter(), bucket.key(), bucket.route(), debt, readAtMillis, ticket);
    }

    /** From when it says nothing any more. */
    long endsAtMillis() {
        return meter.refills() || debt == 0
                ? readAtMillis + TimeUnit.NANOSECONDS.toMillis(debt)
                : TimeUnit.SECONDS.toMillis(meter.endEpochSecond());
    }

    /** What is left of the debt, which may be nothing. */
    Charge debtAt(long nowMillis) {
        long refilled = meter.refills()
                ? TimeUnit.MILLISECONDS.toNanos(Math.max(nowMillis - readAtMillis, 0))
                : nowMillis < endsAtMillis() ? 0 : debt;
        return new Charge(meter, key, route, Charge.Kind.PLAIN, Math.max(debt - refilled, 0), Charge.ALL_ROOM);
    }
}
