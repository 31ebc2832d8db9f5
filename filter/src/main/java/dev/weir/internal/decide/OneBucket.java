package dev.weir.internal.decide;

import dev.weir.Decision;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.LocalStore;
import dev.weir.internal.store.Meter;
import java.util.concurrent.atomic.LongAdder;

/** The short way for a call from code under a rule that is one smooth limit and nothing else, in this process. */
final class OneBucket {
    private final Decider decider;
    private final LocalStore store;
    private final KeyHash hash;
    private final Allowance allowance;
    private final Meter meter;
    private final long capacity;
    private final LongAdder allowed;

    OneBucket(Decider decider, LocalStore store, Allowance allowance) {
        this.decider = decider;
        this.store = store;
        this.hash = store.keys();
        this.allowance = allowance;
        this.meter = allowance.meter(decider.calendar);
        this.capacity = meter.unitCapacity();
        this.allowed = allowance.policy.tally().allowed;
    }

    Decision check(Key who) {
        long key = who.hashWith(hash);
        Balance balance = store.take(meter, key, key, meter.unit(), capacity);
        if (!balance.taken()) {
            return decider.conclude(verdictOn(who, balance), null);
        }
        allowed.increment();
        return new Pass(this, who, balance.atNanos(), balance.debt());
    }

    Claim claimOf(Key who) {
        long key = who.hashWith(hash);
        return Claim.of(allowance, meter, who, key, key, Price.ONE, false);
    }

    Verdict verdictOn(Key who, Balance balance) {
        return decider.verdictOn(claimOf(who), balance);
    }
}
