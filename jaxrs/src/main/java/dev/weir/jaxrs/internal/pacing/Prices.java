package dev.weir.jaxrs.internal.pacing;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Works out what a call costs where the fields count units and do not say, from how far the remainder falls between
 * responses. Some of the quota may have come back meanwhile, so each fall gives a range, and the estimate moves only
 * when it lies outside. Not thread-safe.
 */
final class Prices {
    private static final int MAX_POLICIES = 64;

    private final Map<Quota.Policy, Sighting> latest = new HashMap<>();

    private record Sighting(Quota quota, long call, long nanos) {}

    /** Returns the quota, from the response to that call, with the best estimate of its cost. */
    Quota price(Quota quota, long call, long lastCall, long nowNanos) {
        if (quota.policy().pricing() != Quota.Pricing.UNSTATED) {
            return quota;
        }
        Sighting before = latest.get(quota.policy());
        if (before != null && call <= before.call) {
            return quota.costing(before.quota.cost());
        }
        Quota priced = before == null ? quota : quota.costing(estimate(before, quota, call, lastCall, nowNanos));
        if (latest.size() == MAX_POLICIES) {
            latest.clear();
        }
        latest.put(quota.policy(), new Sighting(priced, call, nowNanos));
        return priced;
    }

    private static long estimate(Sighting before, Quota now, long call, long lastCall, long nowNanos) {
        long cost = before.quota.cost();
        long least = (before.quota.remaining() - now.remaining()) / (lastCall - before.call);
        long most = (refilled(before.quota, nowNanos - before.nanos) - now.remaining()) / (call - before.call);
        if (least > cost) {
            // Too high an estimate costs a little time, and too low a one a refusal.
            return Math.max(least, Math.min(most, 2 * least));
        }
        // A remainder of zero may hide a debt, and so tells nothing of how little was taken.
        return most >= 1 && now.remaining() > 0 ? Math.min(cost, most) : cost;
    }

    /** The most that can have been left after that time. */
    private static long refilled(Quota quota, long nanos) {
        Quota.Policy policy = quota.policy();
        Duration period = policy.period().isZero() ? quota.window() : policy.period();
        long size = Math.max(policy.size(), quota.remaining());
        double refill = Math.ceil((double) size * nanos / Math.max(1, period.toNanos()));
        return (long) Math.min((double) size, (double) quota.remaining() + refill);
    }
}
