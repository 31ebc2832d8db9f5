package dev.weir.internal.decide;

import dev.weir.Decision;
import dev.weir.Outcome;
import dev.weir.Usage;
import dev.weir.internal.store.Balance;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A unit that was taken from one bucket in this process. It becomes a whole verdict only if someone asks for more. */
final class Pass implements Decision {
    private final OneBucket bucket;
    private final Key who;
    private final long atNanos;
    private final long debt;
    private @Nullable Verdict verdict;

    Pass(OneBucket bucket, Key who, long atNanos, long debt) {
        this.bucket = bucket;
        this.who = who;
        this.atNanos = atNanos;
        this.debt = debt;
    }

    @Override
    public Outcome outcome() {
        return Outcome.ALLOWED;
    }

    @Override
    public long remaining() {
        return bucket.claimOf(who).unitsBeside(debt) - 1;
    }

    @Override
    public Duration retryAfter() {
        return Duration.ZERO;
    }

    @Override
    public List<Usage> usage() {
        return verdict().usage();
    }

    @Override
    public void giveBack() {
        verdict().giveBack();
    }

    @Override
    public void settle(long units) {
        verdict().settle(units);
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return verdict().toString();
    }

    private synchronized Verdict verdict() {
        if (verdict == null) {
            verdict = bucket.verdictOn(
                    who, new Balance(atNanos, debt, 0, Balance.State.TAKEN, false, Balance.Source.STORE));
        }
        return verdict;
    }
}
