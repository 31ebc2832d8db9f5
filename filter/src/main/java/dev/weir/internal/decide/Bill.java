package dev.weir.internal.decide;

import dev.weir.Outcome;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The claims that one decision is about to settle. It is drawn up by one thread. */
public final class Bill {
    final Decider decider;
    final List<Claim> claims = new ArrayList<>(4);

    /** The request's earlier decisions, whose buckets are not charged again. */
    private final List<Verdict> earlier;

    /** Why the request is refused without asking the store any more. */
    @Nullable
    Denial denial;

    /** The answer for the first claim, if that is a gate which has been passed ahead of the rest. */
    @Nullable
    Balance gate;

    @Nullable
    Runnable whenSpent;

    @Nullable
    String incomingId;

    Bill(Decider decider, List<Verdict> earlier) {
        this.decider = decider;
        this.earlier = earlier;
    }

    /** Gives a refusal the id that the request came with, if that is well-formed. */
    public void cameWithId(@Nullable String id) {
        incomingId = id;
    }

    public boolean isRefused() {
        return denial != null;
    }

    void add(Allowance allowance, Key who, long key, long route, Price price, boolean attempt) {
        add(Claim.of(allowance, allowance.meter(decider.calendar), who, key, route, price, attempt));
    }

    void add(Claim claim) {
        for (int i = 0; i < earlier.size(); i++) {
            if (has(earlier.get(i).claims, claim)) {
                return;
            }
        }
        if (!has(claims, claim)) {
            claims.add(claim.charge().kind() == Charge.Kind.GATE ? 0 : claims.size(), claim);
        }
    }

    void refuse(Outcome outcome, Policy policy, Key who) {
        denial = new Denial(outcome, policy, "", who, outcome == Outcome.UNAVAILABLE ? Decider.MOMENT_NANOS : 0, null);
    }

    /** Adds something to do if the client turns out to have nothing left. */
    void whenSpent(Runnable action) {
        Runnable before = whenSpent;
        whenSpent = before == null
                ? action
                : () -> {
                    before.run();
                    action.run();
                };
    }

    private static boolean has(List<Claim> claims, Claim claim) {
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).charge().bucket() == claim.charge().bucket()) {
                return true;
            }
        }
        return false;
    }
}
