package dev.weir.internal.store;

import java.util.concurrent.TimeUnit;

/**
 * The answer to one charge: its bucket as the step found it, and what the step did.
 *
 * @param atNanos the time of whoever answered
 * @param held what the places of requests in flight add up to; read only by a step that has a place
 * @param refunding whether charges under this meter have been given back lately, so that a refusal may not last
 */
public record Balance(long atNanos, long debt, long held, State state, boolean refunding, Source source) {
    /** How long a give-back counts as recent. */
    public static final long REFUNDING_NANOS = TimeUnit.MINUTES.toNanos(10);

    /** Stands for a bucket that nobody has looked at. */
    public static final Balance UNREAD = new Balance(0, 0, 0, State.READ, false, Source.STORE);

    /** The order is part of the wire format. */
    public enum State {
        READ,
        TAKEN,
        /** It would be a new count, and the store holds as many as it may. */
        NO_ROOM
    }

    public enum Source {
        STORE,
        /** This node's own count, because the cluster gave no answer. */
        ALONE,
        /** What this node knows of the bucket. The cluster is told afterwards. */
        UNCONFIRMED,
        /** An owner that knows no places has added a held charge to the debt. Only a give-back undoes it. */
        OUTRIGHT
    }

    public boolean taken() {
        return state == State.TAKEN;
    }

    /** Whether that charge, if it is taken, has a place and not a share of the debt. */
    public boolean holds(Charge charge) {
        return charge.kind() == Charge.Kind.HELD && source != Source.OUTRIGHT;
    }

    /** The debt once that charge's step is over. Places are not part of it. */
    public long debtAfter(Charge charge) {
        return taken() && charge.kind() != Charge.Kind.HELD ? debt + charge.amount() : debt;
    }

    public Balance in(State other) {
        return new Balance(atNanos, debt, held, other, refunding, source);
    }

    public Balance from(Source other) {
        return new Balance(atNanos, debt, held, state, refunding, other);
    }

    /** The receipt for what lies beyond the first so much of a charge. */
    public Balance beyond(long amount) {
        return new Balance(atNanos, debt + amount, held, state, refunding, source);
    }
}
