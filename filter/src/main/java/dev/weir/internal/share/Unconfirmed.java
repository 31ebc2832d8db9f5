package dev.weir.internal.share;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Charges that have passed before their owner has heard of them. A client passes while it has spent at most half, as
 * far as this node knows, and while at most a tenth of its quota is unconfirmed here. So each node adds at most a tenth
 * to what a limit admits, and that is repaid before the node lets the client pass unasked again. Thread-safe.
 */
final class Unconfirmed {
    private static final int MAX_BUCKETS = 1 << 18;

    /** What one bucket has run up here. It is negative after a give-back of what was sent. */
    private static final class Tab {
        final Charge charge;
        long unsent;
        long onItsWay;

        Tab(Charge charge) {
            this.charge = charge;
        }
    }

    private final StandIn standIn;
    private final Map<Long, Tab> tabs = new HashMap<>();

    /** It shares the stand-in's lock, since a tab and the view change together. */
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
                Tab tab = tabs.get(charge.bucket());
                long unconfirmed = tab == null ? 0 : tab.unsent + tab.onItsWay;
                if (debt + charge.amount() > charge.capacity() / 2
                        || unconfirmed + charge.amount() > charge.capacity() / 10
                        || (tab == null && tabs.size() >= MAX_BUCKETS)) {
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

    /** What is unsent, as charges whose amount may be negative. Each has to be {@link #confirm confirmed}. */
    List<Charge> send() {
        synchronized (standIn) {
            List<Charge> charges = new ArrayList<>(tabs.size());
            for (Tab tab : tabs.values()) {
                charges.add(tab.charge.of(tab.unsent));
                tab.onItsWay = tab.unsent;
                tab.unsent = 0;
            }
            return charges;
        }
    }

    /** Takes in the owner's answer to a step of what was sent, or its absence. */
    void confirm(Step sent, Balance @Nullable [] answer) {
        synchronized (standIn) {
            long now = standIn.now();
            for (int i = 0; i < sent.charges().length; i++) {
                Charge charge = sent.charges()[i];
                Tab tab = requireNonNull(tabs.get(charge.bucket()));
                if (answer != null) {
                    standIn.setDebt(charge, answer[i].debt() + tab.onItsWay + tab.unsent, now);
                }
                tab.onItsWay = 0;
                if (tab.unsent == 0) {
                    tabs.remove(charge.bucket());
                }
            }
        }
    }

    /** Notes the debt that the owner gave in another answer, which may lack what is on this node's tab. */
    void heard(Charge charge, long debt) {
        synchronized (standIn) {
            Tab tab = tabs.get(charge.bucket());
            standIn.setDebt(charge, debt + (tab == null ? 0 : tab.unsent + tab.onItsWay), standIn.now());
        }
    }

    boolean isEmpty() {
        synchronized (standIn) {
            return tabs.isEmpty();
        }
    }

    private void add(Charge charge, long amount, long debt, long now) {
        Tab tab = tabs.computeIfAbsent(charge.bucket(), bucket -> new Tab(charge));
        tab.unsent = Math.min(tab.unsent + amount, Meter.MAX_DEBT);
        standIn.setDebt(charge, debt + amount, now);
    }
}
