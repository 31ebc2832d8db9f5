package dev.weir.internal.decide;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;

/**
 * What a client is told about one of its own limits.
 *
 * @param remaining in the limit's units; zero if it refuses
 * @param waitNanos until another request of this cost fits
 * @param fullNanos until the whole quota is back
 */
public record Quota(Claim claim, boolean refuses, long remaining, long waitNanos, long fullNanos) {
    public Allowance allowance() {
        return claim.allowance();
    }

    /** The seconds over which to spread that many of the remaining units; with none, the wait for the next. */
    public long secondsFor(long units) {
        Meter meter = claim.charge().meter();
        long nanos = units == 0
                ? waitNanos
                : meter.refills() ? meter.debtOf(units) : (long) ((double) fullNanos * units / Math.max(remaining, 1));
        return Math.max(Charge.seconds(nanos), 1);
    }
}
