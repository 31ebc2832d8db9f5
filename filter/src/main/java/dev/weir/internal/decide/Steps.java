package dev.weir.internal.decide;

import dev.weir.internal.store.Charge;
import org.jspecify.annotations.Nullable;

/** Groups a verdict's claims into steps, one for each shard, and reads the answers that they have so far. */
final class Steps {
    private Steps() {}

    /** Links the unanswered claims by shard, and counts the steps. */
    static int form(Claim first) {
        int steps = 0;
        Claim last = null;
        for (Claim claim = first; claim != null; claim = claim.following) {
            if (claim.answered) {
                continue;
            }
            Claim before = null;
            for (Claim other = first; other != null && other != claim; other = other.following) {
                before = other.shard == claim.shard && !other.answered ? other : before;
            }
            if (before == null) {
                claim.leadsStep = true;
                last = claim;
                steps++;
            } else {
                before.next = claim;
            }
        }
        // A later step's refusal gives back every step but the last.
        for (Claim step = first; steps > 1 && step != null && step != last; step = step.following) {
            for (Charge charge = step; charge != null && step.leadsStep; charge = charge.next) {
                charge.refundable |= !charge.gate;
            }
        }
        return steps;
    }

    /** Whether a refused request still needs this step: for its gate, or because it could make the wait longer. */
    static boolean matters(Claim step, Claim first) {
        Claim longest = longestWait(first);
        long knownSeconds = longest == null ? 0 : Charge.seconds(longest.nextWaitNanos());
        for (Charge charge = step; charge != null; charge = charge.next) {
            if (charge.gate || Charge.seconds(charge.longestWaitNanos()) > knownSeconds) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the step was refused. */
    static boolean markAnswered(Claim step) {
        boolean refused = false;
        for (Claim claim = step; claim != null; claim = (Claim) claim.next) {
            // A gate's refusal says nothing of what lies behind it.
            claim.answered = claim == step || !(step.gate && step.refused());
            refused |= claim.refused();
        }
        return refused;
    }

    static @Nullable Claim longestWait(@Nullable Claim first) {
        Claim longest = null;
        for (Claim claim = first; claim != null; claim = claim.following) {
            if (claim.answered && claim.refused()) {
                if (claim.gate) {
                    return claim;
                } else if (longest == null || claim.waitNanos(claim.debtNanos) > longest.waitNanos(longest.debtNanos)) {
                    longest = claim;
                }
            }
        }
        return longest;
    }
}
