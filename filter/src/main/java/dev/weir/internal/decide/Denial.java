package dev.weir.internal.decide;

import dev.weir.Outcome;
import org.jspecify.annotations.Nullable;

/** Who refused whom, and for how long. The limit is the claim's name, or empty where there is no claim. */
public record Denial(
        Outcome outcome,
        Policy policy,
        String limit,
        Key who,
        long waitNanos,
        @Nullable Claim claim) {
    static Denial by(Outcome outcome, Claim claim, long waitNanos) {
        return new Denial(outcome, claim.allowance().policy, claim.allowance().name, claim.who(), waitNanos, claim);
    }
}
