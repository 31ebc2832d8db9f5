package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Step;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refusals that this node can repeat for up to a second without asking, so that a flood stays off the network. Its size
 * is fixed; losing an entry costs one round trip and frees nobody. Thread-safe.
 */
final class RecentRefusals {
    private static final int SLOTS = 8192;
    private static final long MAX_AGE_NANOS = TimeUnit.MILLISECONDS.toNanos(900);

    /** The buckets had those debts at some moment between asking and hearing back. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(long buckets, Balance[] answer, long askedAt, long heardAt, int edition) {}

    private final AtomicReferenceArray<@Nullable Entry> entries = new AtomicReferenceArray<>(SLOTS);

    /** When a give-back was last heard of under each limit. A slot that two limits share only costs round trips. */
    private final AtomicLongArray refundedAt = new AtomicLongArray(SLOTS);

    private final AtomicInteger edition = new AtomicInteger();
    private final LongSupplier nanoClock;

    RecentRefusals(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        long never = nanoClock.getAsLong() - Balance.REFUNDING_NANOS;
        IntStream.range(0, SLOTS).forEach(slot -> refundedAt.set(slot, never));
    }

    /** Answers the take as refused if it still is and no bucket could make its wait longer; or else returns null. */
    Balance @Nullable [] recall(Step step) {
        long buckets = buckets(step);
        Entry entry = entries.get(slot(buckets));
        if (entry == null || entry.buckets != buckets || entry.edition != edition.get() || step.argument() > 0) {
            return null;
        }
        long now = nanoClock.getAsLong();
        if (now - entry.heardAt < 0 || now - entry.askedAt > MAX_AGE_NANOS) {
            return null;
        }
        Balance[] answer = new Balance[step.charges().length];
        Arrays.fill(answer, Balance.UNREAD);
        long knownWait = 0;
        long possibleWait = 0;
        for (int i = 0; i < decisive(step); i++) {
            Charge charge = step.charges()[i];
            boolean refills = charge.meter().refills();
            // It refuses by the earliest moment that the debt may date from, and states the wait by the latest.
            long least = Math.max(entry.answer[i].debt() - (refills ? now - entry.askedAt : 0), 0);
            long most = Math.max(entry.answer[i].debt() - (refills ? now - entry.heardAt : 0), 0);
            answer[i] = new Balance(0, most, 0, Balance.State.READ, false, Balance.Source.STORE);
            if (charge.excess(most) > 0
                    && now - refundedAt.get(slot(charge.meter().id())) < Balance.REFUNDING_NANOS) {
                return null;
            } else if (charge.excess(least) > 0) {
                knownWait = Math.max(knownWait, refills ? charge.excess(most) : Meter.MAX_DEBT);
            } else if (charge.capacity() == 0) {
                // This refusal would start a ban, which only the owner's word may do.
                return null;
            } else if (step.hint() != Step.Hint.ONE_CLIENT && (refills || charge.kind() != Charge.Kind.HELD)) {
                possibleWait = Math.max(
                        possibleWait, refills ? charge.excess(charge.meter().window()) : Meter.MAX_DEBT);
            }
        }
        return knownWait > 0 && Charge.seconds(knownWait) >= Charge.seconds(possibleWait) ? answer : null;
    }

    /** Gets the answer to a take, and keeps it if it is a refusal. */
    Balance @Nullable [] remembering(Step step, Supplier<Balance @Nullable []> ask) {
        int askedIn = edition.get();
        long askedAt = nanoClock.getAsLong();
        Balance[] answer = ask.get();
        if (answer != null && !answer[0].taken() && answer[0].source() == Balance.Source.STORE) {
            for (int i = 0; i < answer.length; i++) {
                if (answer[i].refunding()) {
                    refunded(step.charges()[i].meter());
                }
            }
            long buckets = buckets(step);
            entries.set(slot(buckets), new Entry(buckets, answer, askedAt, nanoClock.getAsLong(), askedIn));
        }
        return answer;
    }

    /** A give-back under that limit could undo a refusal. */
    void refunded(Meter meter) {
        refundedAt.set(slot(meter.id()), nanoClock.getAsLong());
    }

    void clear() {
        edition.incrementAndGet();
    }

    /** Behind a gate nothing matters: either the gate refuses, or the step has to be sent to charge it. */
    private static int decisive(Step step) {
        return step.isGated() ? 1 : step.charges().length;
    }

    private static long buckets(Step step) {
        long buckets = 0;
        for (int i = 0; i < decisive(step); i++) {
            buckets = buckets * 31 + step.charges()[i].bucket();
        }
        return buckets;
    }

    private static int slot(long hash) {
        return (int) (hash >>> 32) & (SLOTS - 1);
    }
}
