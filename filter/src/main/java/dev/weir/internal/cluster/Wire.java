package dev.weir.internal.cluster;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import java.nio.LongBuffer;

/**
 * The messages between nodes, as arrays of 64-bit words.
 *
 * <pre>
 * batch   version, shard count, cap per shard, sender id, sequence number, step...
 * step    kind | gate &lt;&lt; 8 | charges &lt;&lt; 16, charge...
 * charge  meter id, quota, window, key, amount, capacity; in a give-back also debt and time when taken
 * reply   version, shard count, then for each step its answer; only the first two if they are not the batch's
 * answer  time, then debt &lt;&lt; 1 | taken for each charge; for a sweep or a clear, the live buckets
 * notice  version, step
 * </pre>
 *
 * A kind is an {@link Operation}'s ordinal or one of the constants here. The first two words of a batch and of a reply
 * keep their meaning in every version, so that a mismatch can always be reported.
 */
final class Wire {
    /** Covers these messages, the stored shard, and how keys are hashed and sharded. */
    static final int VERSION = 1;

    static final int SWEEP = 16;
    static final int CLEAR = 17;
    static final int FORMS_CHANGED = 18;

    static final int BATCH_HEADER = 5;
    static final int REPLY_HEADER = 2;

    private static final int GATE = 1 << 8;
    private static final Operation[] OPERATIONS = Operation.values();

    private Wire() {}

    static int kind(long stepHeader) {
        return (int) stepHeader & 0xFF;
    }

    static Operation operation(long stepHeader) {
        return OPERATIONS[kind(stepHeader)];
    }

    static int answerSize(long stepHeader) {
        return 1 + charges(stepHeader);
    }

    @SuppressWarnings("EnumOrdinal") // The order is pinned by the recorded bytes in the tests.
    static long[] step(Operation operation, Charge step) {
        int count = 0;
        for (Charge charge = step; charge != null; charge = charge.next) {
            count++;
        }
        boolean giveBack = operation == Operation.GIVE_BACK;
        Words words = new Words(1 + count * (giveBack ? 8 : 6));
        words.add(operation.ordinal() | (step.gate ? GATE : 0) | ((long) count << 16));
        for (Charge charge = step; charge != null; charge = charge.next) {
            words.add(charge.meter);
            words.add(charge.key);
            words.add(charge.amountNanos);
            words.add(charge.capacityNanos);
            if (giveBack) {
                words.add(charge.debtNanos);
                words.add(charge.atNanos);
            }
        }
        return words.toArray();
    }

    static Charge readStep(long stepHeader, LongBuffer in) {
        Charge first = readCharge(stepHeader, in);
        first.gate = (stepHeader & GATE) != 0;
        Charge last = first;
        for (int i = 1; i < charges(stepHeader); i++) {
            last.next = readCharge(stepHeader, in);
            last = last.next;
        }
        return first;
    }

    static Meter readMeter(LongBuffer in) {
        return new Meter(in.get(), in.get(), in.get());
    }

    static void writeAnswer(Charge step, Words reply) {
        reply.add(step.atNanos);
        for (Charge charge = step; charge != null; charge = charge.next) {
            reply.add((charge.debtNanos << 1) | (charge.taken ? 1 : 0));
        }
    }

    static void readAnswer(LongBuffer answer, Charge step) {
        long at = answer.get();
        for (Charge charge = step; charge != null; charge = charge.next) {
            long word = answer.get();
            charge.atNanos = at;
            charge.debtNanos = word >> 1;
            charge.taken = (word & 1) != 0;
        }
    }

    private static int charges(long stepHeader) {
        return (int) (stepHeader >>> 16);
    }

    private static Charge readCharge(long stepHeader, LongBuffer in) {
        Charge charge = new Charge(readMeter(in), in.get(), in.get(), in.get());
        if (operation(stepHeader) == Operation.GIVE_BACK) {
            charge.debtNanos = in.get();
            charge.atNanos = in.get();
        }
        return charge;
    }
}
