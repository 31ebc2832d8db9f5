package dev.weir.internal.share;

import dev.weir.internal.store.Amounts;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Charges that have passed before their owner has heard of them. A client passes while it has spent at most half, as
 * far as this node knows, and while at most a tenth of its quota is unconfirmed here. So each node adds at most a tenth
 * to what a limit admits, and that is repaid before the node lets the client pass unasked again. Thread-safe.
 */
final class Unconfirmed {
    private static final int MAX_BUCKETS = 1 << 18;

    private final StandIn standIn;

    /** An amount is negative after a give-back of what was sent. */
    private Amounts unsent = new Amounts();

    private Amounts onItsWay = new Amounts();
    private int unanswered;

    /** It shares the stand-in's lock, since the amounts and the view change together. */
    Unconfirmed(StandIn standIn) {
        this.standIn = standIn;
    }

    /** Takes the step if the client is well within every limit, and else returns null. */
    Balance @Nullable [] take(Step step) {
        Charge[] charges = step.charges();
        Balance[] answer = new Balance[charges.length];
        synchronized (standIn) {
            long now = standIn.now();
            for (int i = 0; i < charges.length; i++) {
                Charge charge = charges[i];
                long debt = standIn.debt(charge, now);
                if (debt + charge.amount() > charge.capacity() / 2
                        || amountOf(charge) + charge.amount() > charge.capacity() / 10
                        || unsent.size() >= MAX_BUCKETS) {
                    return null;
                }
                answer[i] = new Balance(now, debt, 0, Balance.State.TAKEN, false, Balance.Source.UNCONFIRMED);
            }
            for (int i = 0; i < charges.length; i++) {
                add(charges[i], charges[i].amount(), answer[i].debt(), now);
            }
        }
        return answer;
    }

    /** Adds to a charge, or with a negative amount gives some of it back. */
    void adjust(Charge charge, long amount) {
        synchronized (standIn) {
            long now = standIn.now();
            add(charge, amount, standIn.debt(charge, now), now);
        }
    }

    /** What is unsent, as charges whose amount may be negative. All are {@link #confirm confirmed} before the next call. */
    List<Charge> send() {
        synchronized (standIn) {
            onItsWay = unsent;
            unsent = new Amounts();
            unanswered = onItsWay.size();
            return onItsWay.asCharges();
        }
    }

    /** Takes in the owner's answer to a step of what was sent, or its absence. */
    void confirm(Step sent, Balance @Nullable [] answer) {
        synchronized (standIn) {
            long now = standIn.now();
            for (int i = 0; i < sent.charges().length; i++) {
                Charge charge = sent.charges()[i];
                if (answer != null) {
                    standIn.setDebt(charge, answer[i].debt() + amountOf(charge), now);
                }
                onItsWay.add(charge, -onItsWay.of(charge));
            }
            unanswered -= sent.charges().length;
            if (unanswered == 0) {
                onItsWay = new Amounts();
            }
        }
    }

    /** Notes the debt that the owner gave in another answer, which may lack what is unconfirmed here. */
    void heard(Charge charge, long debt) {
        synchronized (standIn) {
            standIn.setDebt(charge, debt + amountOf(charge), standIn.now());
        }
    }

    boolean isEmpty() {
        synchronized (standIn) {
            return unsent.size() == 0 && unanswered == 0;
        }
    }

    private long amountOf(Charge charge) {
        return unsent.of(charge) + onItsWay.of(charge);
    }

    private void add(Charge charge, long amount, long debt, long now) {
        unsent.add(charge, amount);
        standIn.setDebt(charge, debt + amount, now);
    }
}
