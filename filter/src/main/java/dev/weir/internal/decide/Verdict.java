package dev.weir.internal.decide;

import dev.weir.Decision;
import dev.weir.Outcome;
import dev.weir.internal.store.Charge;
import dev.weir.spi.Refusal;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One decision: first the claims that a request owes, then what the store said of them. */
public final class Verdict implements Decision {
    private final Decider decider;
    private final List<Verdict> earlier;

    @Nullable
    Claim first;

    /** The part of the decision's time at the store that has gone on the gate. */
    long waitedNanos;

    private Outcome outcome = Outcome.ALLOWED;
    private @Nullable Denial denial;

    /** Who refused whom, and for how long. */
    static final class Denial {
        final Policy policy;
        final Object who;
        final long waitNanos;

        @Nullable
        String requestId;

        Denial(Policy policy, Object who, long waitNanos) {
            this.policy = policy;
            this.who = who;
            this.waitNanos = waitNanos;
        }
    }

    /** The buckets of the request's earlier decisions are not charged again. */
    Verdict(Decider decider, List<Verdict> earlier) {
        this.decider = decider;
        this.earlier = earlier;
    }

    public @Nullable Claim firstClaim() {
        return first;
    }

    /** Claims with the same route are settled in one step. */
    void add(Claim claim, long route) {
        for (int i = 0; i < earlier.size(); i++) {
            if (earlier.get(i).holds(claim)) {
                return;
            }
        }
        if (holds(claim)) {
            return;
        }
        claim.shard = decider.store.shardOf(route);
        if (first == null || claim.gate) {
            claim.following = first;
            first = claim;
        } else {
            Claim last = first;
            while (last.following != null) {
                last = last.following;
            }
            last.following = claim;
        }
    }

    void refuse(Outcome why, Policy policy, Object who, long waitNanos) {
        outcome = why;
        denial = new Denial(policy, who, waitNanos);
    }

    /** The refusal of a dry run goes no further than its report. */
    void overrule() {
        outcome = Outcome.ALLOWED;
        denial = null;
        first = null;
    }

    Denial denial() {
        if (denial == null) {
            throw new IllegalArgumentException("This decision allows the request, so there is no refusal to send.");
        }
        return denial;
    }

    public String requestId() {
        Denial refusal = denial();
        if (refusal.requestId == null) {
            refusal.requestId = RequestIds.next(decider.clock.millis());
        }
        return refusal.requestId;
    }

    public Refusal refusal() {
        Policy policy = denial().policy;
        return new Refusal(policy.name(), denial().who.toString(), requestId(), outcome, retryAfter(), policy.dryRun());
    }

    public boolean countsFailures() {
        for (Claim claim = first; claim != null; claim = claim.following) {
            if (claim.allowance.policy.failureStatuses() != null) {
                return true;
            }
        }
        return false;
    }

    /** Gives back what rules that count only failures charged, unless the status is one of theirs. */
    public void finish(int status) {
        decider.giveBack(this, claim -> {
            BitSet failures = claim.allowance.policy.failureStatuses();
            return failures != null && !failures.get(status);
        });
    }

    @Override
    public Outcome outcome() {
        return outcome;
    }

    @Override
    public long remaining() {
        long least = allowed() ? Long.MAX_VALUE : 0;
        for (Claim claim = first; claim != null; claim = claim.following) {
            if (claim.answered && claim.allowance.isOwn()) {
                least = Math.min(least, claim.unitsLeft());
            }
        }
        return least;
    }

    @Override
    public Duration retryAfter() {
        return Duration.ofSeconds(denial == null ? 0 : Charge.seconds(denial.waitNanos));
    }

    @Override
    public void giveBack() {
        decider.giveBack(this, claim -> true);
    }

    @Override
    public String toString() {
        if (denial != null) {
            return outcome + " by " + denial.policy.name()
                    + (denial.waitNanos > 0 ? ", retry after " + retryAfter().toSeconds() + " s" : "");
        }
        return outcome + (remaining() == Long.MAX_VALUE ? "" : ", " + remaining() + " left");
    }

    private boolean holds(Claim other) {
        for (Claim claim = first; claim != null; claim = claim.following) {
            if (claim.isSameBucket(other)) {
                return true;
            }
        }
        return false;
    }
}
