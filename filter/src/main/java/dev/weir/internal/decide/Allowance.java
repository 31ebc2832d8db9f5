package dev.weir.internal.decide;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;

/** One limit of one rule. */
public final class Allowance {
    public enum Role {
        /** The client's own, and shown in the quota fields. */
        LISTED,
        /** The client's own, but not shown. */
        PRIVATE,
        /** A guard, or other visitors' traffic. */
        SHARED,
        /** A flood guard, which counts every request that it lets through. */
        GATE,
        /** A bucket of one unit that requests only check, and that a refusal spends. */
        BAN
    }

    public final Policy policy;
    public final Meter meter;
    public final String label;
    public final Role role;

    /** This limit as an item of {@code RateLimit-Policy}. */
    public final String policyItem;

    Allowance(Policy policy, Meter meter, String label, Role role) {
        this.policy = policy;
        this.meter = meter;
        this.label = label;
        this.role = role;
        this.policyItem = "\"" + label + "\";q=" + Claim.fieldInteger(meter.quota())
                + (policy.countsBytes() ? ";qu=\"content-bytes\"" : "") + ";w=" + Charge.seconds(meter.windowNanos());
    }

    boolean isOwn() {
        return role == Role.LISTED || role == Role.PRIVATE;
    }
}
