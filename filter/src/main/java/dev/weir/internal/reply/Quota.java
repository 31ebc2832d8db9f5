package dev.weir.internal.reply;

import dev.weir.internal.decide.Claim;
import dev.weir.internal.store.Charge;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * What a client is told about one limit, or about the tightest of several.
 *
 * @param remaining requests like this one that would pass now, or bytes where the rule counts those
 * @param seconds the time over which to spread them; with none remaining, the wait for the next
 */
record Quota(Claim claim, long remaining, long seconds) {
    static Quota of(Claim claim, long remaining) {
        long nanos = remaining > 0 ? claim.meter.nanosFor(remaining * unitsEach(claim)) : claim.nextWaitNanos();
        return new Quota(claim, remaining, Math.max(Charge.seconds(nanos), 1));
    }

    static Quota of(Claim claim) {
        return of(claim, claim.refused() ? 0 : claim.unitsLeft() / unitsEach(claim));
    }

    /** The least that remains, at the pace of the slowest limit. */
    static Quota summary(List<Quota> quotas) {
        Quota least = Collections.min(quotas, Comparator.comparingLong(Quota::remaining));
        long seconds = 0;
        for (Quota quota : quotas) {
            if (quota.claim.allowance.policy.countsBytes() == least.claim.allowance.policy.countsBytes()
                    && (least.remaining > 0 || quota.remaining == 0)) {
                seconds = Math.max(seconds, of(quota.claim, least.remaining).seconds);
            }
        }
        return new Quota(least.claim, least.remaining, seconds);
    }

    /** The same in the limit's own units, for the dialect that also states the cost. */
    Quota inUnits() {
        if (remaining == 0 || unitsEach(claim) == 1) {
            return this;
        }
        long units = claim.unitsLeft();
        return new Quota(claim, units, Charge.seconds(claim.meter.nanosFor(units)));
    }

    private static long unitsEach(Claim claim) {
        return claim.allowance.policy.countsBytes() ? 1 : Math.max(claim.cost, 1);
    }
}
