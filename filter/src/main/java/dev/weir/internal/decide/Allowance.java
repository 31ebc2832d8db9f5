package dev.weir.internal.decide;

import dev.weir.Limit;
import dev.weir.internal.store.Meter;
import org.jspecify.annotations.Nullable;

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

    /** The largest integer that a structured field can carry. */
    public static final long MAX_FIELD_INTEGER = 999_999_999_999_999L;

    public final Policy policy;
    public final Limit limit;
    public final Role role;

    /** What it is called within its rule, and in the quota fields. */
    public final String name;

    public final String label;

    /** This limit as an item of {@code RateLimit-Policy}. */
    public final String policyItem;

    /** Tells its keys from those of other limits in the same table. */
    final long salt;

    private final Meter meter;
    private final @Nullable Periods periods;

    private Allowance(
            Policy policy,
            Limit limit,
            Role role,
            String name,
            String label,
            Meter meter,
            long salt,
            @Nullable Periods periods) {
        this.policy = policy;
        this.limit = limit;
        this.role = role;
        this.name = name;
        this.label = label;
        this.meter = meter;
        this.salt = salt;
        this.periods = periods;
        this.policyItem = "\"" + label + "\";q=" + Math.min(limit.quota(), MAX_FIELD_INTEGER)
                + (isConcurrent()
                        ? ";qu=\"concurrent-requests\""
                        : (policy.countsBytes() ? ";qu=\"content-bytes\"" : "") + ";w="
                                + limit.window().toSeconds());
    }

    static Allowance of(Policy policy, String purpose, Limit limit, String name, boolean withWindow, Role role) {
        String buckets = policy.bucketName(purpose);
        String text = limit.toString();
        String label = limit.kind() == Limit.Kind.CONCURRENT
                ? name + "-concurrent"
                : withWindow ? name + "-" + text.substring(text.indexOf('/') + 1) : name;
        Meter meter = limit.kind() == Limit.Kind.SMOOTH
                ? Meter.named(buckets, limit.quota(), limit.window())
                : Meter.counting(buckets, limit.quota(), Meter.FOREVER);
        Periods periods = limit.kind().isCalendar() ? new Periods(buckets, limit) : null;
        return new Allowance(policy, limit, role, name, label, meter, 0, periods);
    }

    /** The same buckets, with a unit that costs another share of the window. */
    Allowance withQuota(long quota) {
        Meter cheaper = new Meter(meter.id(), quota, meter.window());
        return new Allowance(policy, new Limit(quota, limit.window()), role, name, label, cheaper, salt, null);
    }

    /** Buckets of its own in a table that it shares with similar limits, so that many plans need few tables. */
    Allowance amongSimilar() {
        if (!meter.refills()) {
            return this;
        }
        Meter table = Meter.named(
                policy.bucketName("plans " + policy.name()), Long.highestOneBit(limit.quota()), limit.window());
        return new Allowance(policy, limit, role, name, label, meter.inTableOf(table), meter.id(), null);
    }

    Meter meter(Calendar calendar) {
        return periods == null ? meter : periods.meterAt(calendar);
    }

    public boolean isConcurrent() {
        return limit.kind() == Limit.Kind.CONCURRENT;
    }

    boolean isOwn() {
        return role == Role.LISTED || role == Role.PRIVATE;
    }
}
