package dev.weir.internal.store;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Buckets in this process: a few shards, each behind its own lock. A step holds all the locks that it needs. */
public final class LocalStore implements Store {
    private static final int MAX_STRIPES = Integer.SIZE;
    private static final int MIN_SHARE = 16_384;

    private final KeyHash keys = new PolynomialHash();
    private final Stripe[] stripes;
    private final long origin = System.nanoTime();

    /** Null for the system's monotonic clock, which needs no guarding. */
    private final @Nullable ShardClock clock;

    public LocalStore(int maxBuckets, @Nullable LongSupplier customClock) {
        clock = customClock == null ? null : new ShardClock(customClock);
        stripes = new Stripe[Math.max(1, Math.min(MAX_STRIPES, maxBuckets / MIN_SHARE))];
        for (int i = 0; i < stripes.length; i++) {
            stripes[i] = new Stripe();
            stripes[i].shard.capAt(maxBuckets / stripes.length + 1);
        }
    }

    @Override
    public KeyHash keys() {
        return keys;
    }

    /** Takes from one bucket that refills, as a step of that one charge would, but without building one. */
    public Balance take(Meter meter, long key, long route, long amount, long capacity) {
        Stripe stripe = stripeOf(route);
        long now = now();
        long debt;
        stripe.lock();
        try {
            now = stripe.advanceTo(now);
            debt = stripe.shard.buckets.takeIfItFits(meter, key, amount, capacity, now);
        } finally {
            stripe.unlock();
        }
        boolean taken = Charge.excess(debt, amount, capacity) <= 0;
        return new Balance(now, debt, 0, taken ? Balance.State.TAKEN : Balance.State.READ, false, Balance.Source.STORE);
    }

    @Override
    public Balance[] apply(Step step) {
        if (step.takesFromOneBucket()) {
            Charge only = step.charges()[0];
            return new Balance[] {take(only.meter(), only.key(), only.route(), only.amount(), only.capacity())};
        }
        Balance[] answer = switch (step.operation()) {
            case SWEEP -> inEach((shard, now) -> shard.sweep(now, step.argument()));
            case CLEAR -> inEach(Shard::clear);
            default -> atomically(step);
        };
        if (clock != null) {
            clock.after(step.operation());
        }
        return answer;
    }

    @Override
    public boolean answersAtOnce(Step step) {
        return true;
    }

    @Override
    public StoreHealth health() {
        LongAdder buckets = new LongAdder();
        inEach((shard, now) -> buckets.add(shard.size()));
        return new StoreHealth(false, 1, false, buckets.sum(), 0, 0, 0);
    }

    @Override
    public void close() {
        inEach(Shard::clear);
    }

    /** Locks are taken in the order of their stripes, so no two steps wait for each other. */
    private Balance[] atomically(Step step) {
        int needed = 0;
        for (Charge charge : step.charges()) {
            needed |= 1 << indexOf(charge.route());
        }
        long now = now();
        for (int rest = needed; rest != 0; rest &= rest - 1) {
            Stripe stripe = stripes[Integer.numberOfTrailingZeros(rest)];
            stripe.lock();
            now = stripe.advanceTo(now);
        }
        try {
            return Steps.apply(step, charge -> stripeOf(charge.route()).shard, now, Shard.Entries.IGNORED);
        } finally {
            for (int rest = needed; rest != 0; rest &= rest - 1) {
                Stripe stripe = stripes[Integer.numberOfTrailingZeros(rest)];
                stripe.advanceTo(now);
                stripe.unlock();
            }
        }
    }

    private Balance[] inEach(ObjLongConsumer<Shard> action) {
        for (Stripe stripe : stripes) {
            stripe.lock();
            try {
                action.accept(stripe.shard, stripe.advanceTo(now()));
            } finally {
                stripe.unlock();
            }
        }
        return new Balance[0];
    }

    private long now() {
        return clock == null ? System.nanoTime() - origin : clock.now();
    }

    private Stripe stripeOf(long route) {
        return stripes[indexOf(route)];
    }

    private int indexOf(long route) {
        return (int) ((((route * 0xBF58476D1CE4E5B9L) >>> 32) * stripes.length) >>> 32);
    }
}
