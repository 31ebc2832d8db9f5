package dev.weir.bench.subject;

import dev.weir.Decision;
import dev.weir.Limit;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.Rule;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.peer.Bucket4jStore;
import dev.weir.bench.peer.Gates;
import io.github.bucket4j.Bucket;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What a paid API needs and both libraries have, each as a gate that does the same on either. */
public enum Paid {
    CALENDAR("a monthly quota"),
    SETTLE("a cost settled afterwards"),
    ACQUIRE("waiting for a turn that is free");

    /** What a settled request turns out to cost, after an estimate of 1. */
    private static final int REAL_COST = 2;

    private final String work;

    Paid(String work) {
        this.work = work;
    }

    public String id() {
        return "paid-" + name().toLowerCase(Locale.ROOT);
    }

    public String work() {
        return work;
    }

    /** Adds the rule of each. */
    public static RateLimiterBuilder withRules(RateLimiterBuilder limiter, Limits limits) {
        for (Paid each : values()) {
            limiter.rule(Rule.named(each.id()).limit(each.limit(limits)));
        }
        return limiter.set("ratelimit.store.database", "none");
    }

    public Gate weir(RateLimiter limiter) {
        String rule = id();
        return switch (this) {
            case CALENDAR -> Weir.key(limiter, rule);
            case SETTLE ->
                client -> {
                    Decision decision = limiter.check(rule, Crowd.key(client));
                    if (decision.allowed()) {
                        decision.settle(REAL_COST);
                    }
                    return decision.allowed();
                };
            case ACQUIRE ->
                client -> {
                    try {
                        return limiter.acquire(rule, Crowd.key(client), Limits.LONGEST_WAIT)
                                .allowed();
                    } catch (InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                };
        };
    }

    public Gate bucket4j(Bucket4jStore store, Limits limits) {
        Function<String, Bucket> buckets = store.buckets(id(), List.of(limit(limits)));
        return switch (this) {
            case CALENDAR -> Gates.bucket4j(buckets);
            case SETTLE ->
                client -> {
                    Bucket bucket = buckets.apply(Crowd.key(client));
                    boolean allowed = bucket.tryConsume(1);
                    if (allowed) {
                        bucket.consumeIgnoringRateLimits(REAL_COST - 1);
                    }
                    return allowed;
                };
            case ACQUIRE ->
                client ->
                        buckets.apply(Crowd.key(client)).asBlocking().tryConsumeUninterruptibly(1, Limits.LONGEST_WAIT);
        };
    }

    /** Returns {@code gate} once it has held {@link Crowd#FLOODER} to what this feature allows. */
    public Gate proven(Gate gate, Limits limits) {
        if (this != SETTLE) {
            return limits.proven(gate);
        }
        // A few requests may overtake a settlement that is on its way from another node.
        long requests = limits.perClient().quota() / REAL_COST;
        gate.exhaust(Crowd.FLOODER, requests, requests + requests / 2);
        return gate;
    }

    private Limit limit(Limits limits) {
        return this == CALENDAR ? Limit.perMonth(limits.perClient().quota()) : limits.perClient();
    }
}
