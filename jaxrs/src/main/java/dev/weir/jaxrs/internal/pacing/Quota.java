package dev.weir.jaxrs.internal.pacing;

import java.time.Duration;

/**
 * What a server has said about one of its limits.
 *
 * @param remaining the units that may be spent within the window
 * @param cost the units that a call takes, unless they are bytes
 */
record Quota(Policy policy, long remaining, Duration window, long cost) {
    /** A quota is low in its last quarter. */
    private static final int LOW_SHARE = 4;

    /** How the cost of a call is known. */
    enum Pricing {
        STATED,
        BY_BODY,
        UNSTATED
    }

    /**
     * What stays the same from one response to the next.
     *
     * @param size the units of a full quota; zero if the server does not say
     * @param period the time in which all of them come back; zero if the server does not say
     */
    record Policy(String name, long size, Duration period, Pricing pricing) {}

    /** Nothing is left, of no limit in particular. */
    static Quota spentFor(Duration window) {
        return new Quota(new Policy("", 0, Duration.ZERO, Pricing.STATED), 0, window, 1);
    }

    /** Returns how long to leave before a call with such a body: until it fits, a share of the window, or nothing. */
    Duration pause(long bodyBytes) {
        long units = units(1, bodyBytes);
        long calls = remaining / units;
        if (policy.size > 0 && units > policy.size) {
            // No wait makes room for it, so the server might as well say so now.
            return Duration.ZERO;
        } else if (calls > 0) {
            boolean low = policy.size == 0 || calls <= policy.size / units / LOW_SHARE;
            return low ? window.dividedBy(calls + 1) : Duration.ZERO;
        } else if (remaining == 0) {
            // The window then only promises the first unit.
            return window.plus(refillOf(units - 1));
        }
        Duration refill = refillOf(units - remaining);
        return refill.compareTo(window) > 0 ? refill : window;
    }

    boolean isSpent() {
        return remaining < cost;
    }

    Quota minus(long calls, long bodyBytes) {
        return calls == 0 ? this : new Quota(policy, Math.max(0, remaining - units(calls, bodyBytes)), window, cost);
    }

    Quota costing(long units) {
        return new Quota(policy, remaining, window, units);
    }

    private long units(long calls, long bodyBytes) {
        return policy.pricing == Pricing.BY_BODY ? Math.max(1, bodyBytes) : (long) ((double) calls * cost);
    }

    private Duration refillOf(long units) {
        return policy.size == 0
                ? Duration.ZERO
                : Duration.ofNanos((long) Math.ceil((double) policy.period.toNanos() * units / policy.size));
    }
}
