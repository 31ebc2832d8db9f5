package dev.weir.internal.decide;

import dev.weir.Outcome;
import dev.weir.internal.store.Charge;
import org.jspecify.annotations.Nullable;

/** A request's charge under one allowance, and what the client may be told about it. */
public final class Claim extends Charge {
    /** The largest integer that a structured field can carry. */
    private static final long MAX_FIELD_INTEGER = 999_999_999_999_999L;

    public final Allowance allowance;
    public final long cost;

    /** Its {@code toString} says who is counted; that is left until someone asks. */
    public final Object who;

    /** The decision's next claim, in whatever step. */
    public @Nullable Claim following;

    private final boolean weighted;

    boolean leadsStep;
    boolean answered;
    boolean givenBack;

    private Claim(
            Allowance allowance,
            long key,
            Object who,
            long cost,
            boolean weighted,
            long amountNanos,
            long capacityNanos) {
        super(allowance.meter, key, amountNanos, capacityNanos);
        this.allowance = allowance;
        this.who = who;
        this.cost = cost;
        this.weighted = weighted;
        this.gate = allowance.role == Allowance.Role.GATE;
        this.refundable = allowance.policy.failureStatuses() != null && allowance.isOwn();
    }

    static Claim unit(Allowance allowance, long key, Object who) {
        return new Claim(
                allowance, key, who, 1, false, allowance.meter.intervalNanos(), allowance.meter.unitCapacityNanos());
    }

    /** The cost is at most the quota. */
    static Claim weighted(Allowance allowance, long key, Object who, long cost) {
        return new Claim(
                allowance, key, who, cost, true, allowance.meter.nanosFor(cost), allowance.meter.windowNanos());
    }

    /** Takes nothing, and is refused while the bucket has any debt. */
    static Claim notBanned(Allowance ban, long key, Object who) {
        return new Claim(ban, key, who, 0, true, 0, 0);
    }

    public static long fieldInteger(long value) {
        return Math.min(value, MAX_FIELD_INTEGER);
    }

    /** Whether the quota fields of a response with that outcome show this limit. */
    public boolean isListedIn(Outcome outcome) {
        return answered
                && allowance.role == Allowance.Role.LISTED
                && (outcome == Outcome.ALLOWED || (outcome == Outcome.LIMITED && refused()));
    }

    public long unitsLeft() {
        long room = Math.max(capacityNanos - debtAfterNanos(), 0);
        return weighted ? meter.unitsIn(room) : room / amountNanos;
    }

    /** How long until another request of this cost fits. */
    public long nextWaitNanos() {
        return waitNanos(debtAfterNanos());
    }

    /** One client's own limits and ban under one rule are always claimed together. */
    @Override
    public boolean isHeldBackBy(Charge other) {
        return key == other.key
                && !gate
                && allowance.role != Allowance.Role.SHARED
                && other instanceof Claim claim
                && allowance.policy.equals(claim.allowance.policy);
    }

    boolean isSameBucket(Charge other) {
        return key == other.key && meter.id() == other.meter.id();
    }
}
