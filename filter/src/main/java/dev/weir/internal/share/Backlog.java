package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.work.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends the owner what this node has charged by itself. It goes a step at a time, so that requests never queue behind
 * much of it.
 */
final class Backlog {
    private static final int CHARGES_A_STEP = 1024;
    private static final long CONFIRM_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** For what has been worked out here already: the owner gives it back whole. */
    private static final Balance NOTHING_REFILLED =
            new Balance(2 * Meter.MAX_DEBT, 0, 0, Balance.State.TAKEN, false, Balance.Source.STORE);

    private final Line line;
    private final Scheduler scheduler;
    private final Unconfirmed unconfirmed;

    /** The steps in their order. The first is on its way. */
    private final ArrayDeque<Runnable> turns = new ArrayDeque<>();

    private final AtomicBoolean confirming = new AtomicBoolean();

    Backlog(Line line, Scheduler scheduler, Unconfirmed unconfirmed) {
        this.line = line;
        this.scheduler = scheduler;
        this.unconfirmed = unconfirmed;
    }

    private static Step undoing(Charge... charges) {
        Balance[] receipts = new Balance[charges.length];
        Arrays.fill(receipts, NOTHING_REFILLED);
        return new Step(Operation.GIVE_BACK, charges, Step.NO_PLACE, 0, receipts, Step.Hint.NONE);
    }

    /** Adds an outage's own count to the shared one. */
    void repay(List<Charge> debts) {
        steps(debts).forEach(step -> inTurn(step, answer -> {}));
    }

    /** Gives back what has been repaid, after the repayment itself. */
    void giveBack(Charge[] charges) {
        if (charges.length > 0) {
            inTurn(undoing(charges), answer -> {});
        }
    }

    /** Sees to it that what is unconfirmed is sent soon. */
    void confirmSoon() {
        if (!confirming.get() && !confirming.getAndSet(true)) {
            scheduler.after(CONFIRM_PAUSE_NANOS, this::confirm);
        }
    }

    private void confirm() {
        List<Step> steps = steps(unconfirmed.send());
        AtomicInteger left = new AtomicInteger(steps.size() + 1);
        Runnable oneDone = () -> {
            if (left.decrementAndGet() == 0) {
                confirming.set(false);
                if (!unconfirmed.isEmpty()) {
                    confirmSoon();
                }
            }
        };
        steps.forEach(step -> inTurn(step, answer -> {
            unconfirmed.confirm(step, answer);
            oneDone.run();
        }));
        oneDone.run();
    }

    /** Waits until everything is sent, the line is down or the time is up. */
    void awaitConfirmed(long nanos) {
        long deadline = System.nanoTime() + nanos + 2 * CONFIRM_PAUSE_NANOS;
        while ((!unconfirmed.isEmpty() || isSending()) && !line.isDown() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(CONFIRM_PAUSE_NANOS / 10);
        }
    }

    private static List<Step> steps(List<Charge> charges) {
        List<Step> steps = new ArrayList<>();
        for (int from = 0; from < charges.size(); from += CHARGES_A_STEP) {
            List<Charge> some = charges.subList(from, Math.min(from + CHARGES_A_STEP, charges.size()));
            steps.add(Step.of(
                    Operation.FORCE,
                    some.stream().filter(charge -> charge.amount() >= 0).toArray(Charge[]::new)));
            steps.add(undoing(some.stream()
                    .filter(charge -> charge.amount() < 0)
                    .map(charge -> charge.of(-charge.amount()))
                    .toArray(Charge[]::new)));
        }
        steps.removeIf(step -> step.charges().length == 0);
        return steps;
    }

    private synchronized boolean isSending() {
        return !turns.isEmpty();
    }

    private synchronized void inTurn(Step step, Consumer<Balance @Nullable []> answered) {
        turns.addLast(() -> line.post(step, true, answer -> {
            next();
            answered.accept(answer);
        }));
        if (turns.size() == 1) {
            turns.getFirst().run();
        }
    }

    private synchronized void next() {
        turns.removeFirst();
        if (!turns.isEmpty()) {
            turns.getFirst().run();
        }
    }
}
