package dev.weir.internal.cluster;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Refusals that this node can repeat for up to a second without asking, so that a flood stays off the network. Its size
 * is fixed; losing an entry costs one round trip and frees nobody.
 */
final class RecentRefusals {
    private static final int SLOTS = 8192;
    private static final long MAX_AGE_NANOS = TimeUnit.MILLISECONDS.toNanos(900);

    /** The bucket had that debt at some moment between asking and hearing back. */
    private record Entry(long meterId, long key, long debtNanos, long askedAt, long heardAt) {}

    private final AtomicReferenceArray<@Nullable Entry> entries = new AtomicReferenceArray<>(SLOTS);

    /** Limits on which a give-back could undo a refusal. A set bit shared by two limits only costs round trips. */
    private final boolean[] refundable = new boolean[SLOTS];

    private final LongSupplier nanoClock;

    RecentRefusals(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    void remember(Charge charge, long askedAt) {
        if (charge.refundable) {
            neverFor(charge.meter);
        } else if (charge.refused()) {
            entries.set(
                    slot(charge),
                    new Entry(charge.meter.id(), charge.key, charge.debtNanos, askedAt, nanoClock.getAsLong()));
        }
    }

    void neverFor(Meter meter) {
        refundable[slot(meter.id())] = true;
    }

    /** Writes the debt into each charge that is still refused, and says whether any is. */
    boolean recall(Charge step) {
        if (step.gate) {
            // Unless the gate itself refuses, it has to be charged.
            return recallOne(step);
        }
        boolean any = false;
        for (Charge charge = step; charge != null; charge = charge.next) {
            any |= recallOne(charge);
        }
        return any;
    }

    void forget(Charge charge) {
        entries.set(slot(charge), null);
    }

    void clear() {
        for (int i = 0; i < SLOTS; i++) {
            entries.set(i, null);
        }
    }

    /** Refuses by the earliest moment that the debt may date from, and states the wait by the latest. */
    private boolean recallOne(Charge charge) {
        Entry entry = entries.get(slot(charge));
        if (entry == null
                || entry.key != charge.key
                || entry.meterId != charge.meter.id()
                || refundable[slot(entry.meterId)]) {
            return false;
        }
        long now = nanoClock.getAsLong();
        long age = now - entry.askedAt;
        if (now - entry.heardAt < 0 || age > MAX_AGE_NANOS || charge.waitNanos(entry.debtNanos - age) <= 0) {
            return false;
        }
        charge.debtNanos = entry.debtNanos - (now - entry.heardAt);
        return true;
    }

    private static int slot(Charge charge) {
        return slot(charge.key ^ charge.meter.id());
    }

    private static int slot(long hash) {
        return (int) (hash >>> 32) & (SLOTS - 1);
    }
}
