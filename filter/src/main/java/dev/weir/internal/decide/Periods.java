package dev.weir.internal.decide;

import dev.weir.Limit;
import dev.weir.internal.store.Meter;
import org.jspecify.annotations.Nullable;

/** A calendar quota's meter for the present period. Each period is a count of its own. */
final class Periods {
    private record Period(long startEpochSecond, Meter meter) {}

    private final String buckets;
    private final Limit limit;
    private volatile @Nullable Period latest;

    Periods(String buckets, Limit limit) {
        this.buckets = buckets + " " + limit.kind();
        this.limit = limit;
    }

    Meter meterAt(Calendar calendar) {
        long now = Math.floorDiv(calendar.clock().millis(), 1000);
        Period period = latest;
        if (period == null || now < period.startEpochSecond || now >= period.meter.endEpochSecond()) {
            period = new Period(
                    calendar.start(limit.kind(), now, 0),
                    Meter.counting(buckets, limit.quota(), calendar.start(limit.kind(), now, 1)));
            latest = period;
        }
        return period.meter;
    }
}
