package dev.weir.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * A demand on one bucket, and the store's answer to it. Charges linked through {@link #next} form a step: they live in
 * one shard, which takes all of them or none.
 */
public class Charge {
    public final Meter meter;
    public final long key;
    public final long amountNanos;

    /** The charge fits while debt and amount together stay within this. */
    public final long capacityNanos;

    public @Nullable Charge next;
    public int shard;

    /** A gate leads its step. It is taken even if the rest is refused, and when it refuses nothing else counts. */
    public boolean gate;

    /** Whether the charge may be given back, which could undo another request's refusal. */
    public boolean refundable;

    /** The answer: how far the bucket was from full before this charge. */
    public long debtNanos;

    /** The answer: the shard's time. */
    public long atNanos;

    /** The answer: whether the amount was added to the bucket. */
    public boolean taken;

    /** The answer came from this node's own count, because the cluster gave none. */
    public boolean countedAlone;

    /** Where the shard last found the bucket. */
    int slot;

    public Charge(Meter meter, long key, long amountNanos, long capacityNanos) {
        this.meter = meter;
        this.key = key;
        this.amountNanos = amountNanos;
        this.capacityNanos = capacityNanos;
    }

    /** A wait as a client is told it: in whole seconds, rounded up. */
    public static long seconds(long nanos) {
        return (nanos + 999_999_999) / 1_000_000_000;
    }

    /** How long until the charge fits a bucket with that debt; zero or less if it fits now. */
    public final long waitNanos(long debt) {
        return debt + amountNanos - capacityNanos;
    }

    public final boolean refused() {
        return waitNanos(debtNanos) > 0;
    }

    /** Whether no request can charge this bucket while the other refuses. */
    public boolean isHeldBackBy(Charge other) {
        return false;
    }

    /** The longest wait that this charge can meet. */
    public final long longestWaitNanos() {
        return waitNanos(meter.windowNanos());
    }

    /** A copy of this taken charge to give back, linked to others of its step. */
    public final Charge receipt(@Nullable Charge others) {
        Charge receipt = new Charge(meter, key, amountNanos, capacityNanos);
        receipt.next = others;
        receipt.shard = shard;
        receipt.debtNanos = debtNanos;
        receipt.atNanos = atNanos;
        receipt.countedAlone = countedAlone;
        return receipt;
    }

    public final long debtAfterNanos() {
        return taken ? debtNanos + amountNanos : debtNanos;
    }
}
