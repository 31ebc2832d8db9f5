package dev.weir.internal.cluster;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.util.ArrayList;
import java.util.List;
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

    /** Refuses by the earliest moment that the debt may date from, and states the wait by the latest. */
    private record Memory(Charge charge, long askedAt, boolean refuses, long debtNanos) {}

    private final AtomicReferenceArray<@Nullable Entry> entries = new AtomicReferenceArray<>(SLOTS);

    /** Limits on which a give-back could undo a refusal. A set bit shared by two limits only costs round trips. */
    private final boolean[] refundable = new boolean[SLOTS];

    private final LongSupplier nanoClock;

    RecentRefusals(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Of a refused step it keeps the buckets that had room too, since they bear on the wait. */
    void remember(Charge step, long askedAt) {
        boolean refused = false;
        for (Charge charge = step; charge != null; charge = charge.next) {
            refused |= charge.refused();
            if (charge.refundable) {
                neverFor(charge.meter);
            }
        }
        if (!refused) {
            return;
        }
        long heardAt = nanoClock.getAsLong();
        for (Charge charge = step; charge != null; charge = following(charge)) {
            entries.set(
                    slot(charge), new Entry(charge.meter.id(), charge.key, charge.debtAfterNanos(), askedAt, heardAt));
        }
    }

    void neverFor(Meter meter) {
        // Every passing form submission comes here, and a write would make the cores fight over the cache line.
        if (!refundable[slot(meter.id())]) {
            refundable[slot(meter.id())] = true;
        }
    }

    /** Answers the step if it is still refused and no bucket could make its wait longer, and says whether it did. */
    boolean recall(Charge step) {
        List<Memory> memories = null;
        for (Charge charge = step; charge != null; charge = following(charge)) {
            Memory memory = memoryOf(charge);
            if (memory != null) {
                memories = memories == null ? new ArrayList<>(2) : memories;
                memories.add(memory);
            }
        }
        if (memories == null) {
            return false;
        }
        long waitSeconds = 0;
        for (Memory memory : memories) {
            if (memory.refuses) {
                waitSeconds = Math.max(waitSeconds, Charge.seconds(memory.charge.waitNanos(memory.debtNanos)));
            }
        }
        if (waitSeconds == 0) {
            return false;
        }
        for (Charge charge = step; charge != null; charge = following(charge)) {
            if (Charge.seconds(charge.longestWaitNanos()) > waitSeconds && !isKnown(charge, memories)) {
                return false;
            }
        }
        memories.forEach(memory -> memory.charge.debtNanos = memory.debtNanos);
        return true;
    }

    void forget(Charge charge) {
        entries.set(slot(charge), null);
    }

    void clear() {
        for (int i = 0; i < SLOTS; i++) {
            entries.set(i, null);
        }
    }

    /** Behind a gate nothing matters: either the gate refuses, or the step has to be sent to charge it. */
    private static @Nullable Charge following(Charge charge) {
        return charge.gate ? null : charge.next;
    }

    /** Whether nobody can have charged the bucket since it was seen: it refuses, or one that guards it does. */
    private static boolean isKnown(Charge charge, List<Memory> memories) {
        for (Memory own : memories) {
            for (Memory other : memories) {
                if (own.charge == charge
                        && other.refuses
                        && (other.charge == charge
                                || (other.askedAt == own.askedAt && charge.isHeldBackBy(other.charge)))) {
                    return true;
                }
            }
        }
        return false;
    }

    private @Nullable Memory memoryOf(Charge charge) {
        Entry entry = entries.get(slot(charge));
        if (entry == null
                || entry.key != charge.key
                || entry.meterId != charge.meter.id()
                || refundable[slot(entry.meterId)]) {
            return null;
        }
        long now = nanoClock.getAsLong();
        long age = now - entry.askedAt;
        if (now - entry.heardAt < 0 || age > MAX_AGE_NANOS) {
            return null;
        }
        return new Memory(
                charge,
                entry.askedAt,
                charge.waitNanos(Math.max(entry.debtNanos - age, 0)) > 0,
                Math.max(entry.debtNanos - (now - entry.heardAt), 0));
    }

    private static int slot(Charge charge) {
        return slot(charge.key ^ charge.meter.id());
    }

    private static int slot(long hash) {
        return (int) (hash >>> 32) & (SLOTS - 1);
    }
}
