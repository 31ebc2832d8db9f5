package dev.weir.internal.decide;

import dev.weir.Outcome;

/** Who refused whom, and for how long. The limit is the allowance's name, or empty where none was asked. */
public record Denial(Outcome outcome, Policy policy, String limit, Key who, long waitNanos) {
    static Denial by(Outcome outcome, Claim claim, long waitNanos) {
        return new Denial(outcome, claim.allowance().policy, claim.allowance().name, claim.who(), waitNanos);
    }
}
