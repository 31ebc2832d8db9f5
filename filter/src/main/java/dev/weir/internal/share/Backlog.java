package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.work.Scheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends the owner what this node has charged by itself. It goes a step at a time, so that requests never queue behind
 * much of it.
 */
final class Backlog {
    private static final int CHARGES_A_STEP = 1024;
    private static final long CONFIRM_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** For what has been worked out here already: the owner gives it back whole. */
    static final Balance NOTHING_REFILLED =
            new Balance(2 * Meter.MAX_DEBT, 0, 0, Balance.State.TAKEN, false, Balance.Source.STORE);

    private final Line line;
    private final Scheduler scheduler;
    private final Unconfirmed unconfirmed;
    private final AtomicBoolean confirming = new AtomicBoolean();

    Backlog(Line line, Scheduler scheduler, Unconfirmed unconfirmed) {
        this.line = line;
        this.scheduler = scheduler;
        this.unconfirmed = unconfirmed;
    }

    static Step giveBack(Charge... charges) {
        Balance[] receipts = new Balance[charges.length];
        Arrays.fill(receipts, NOTHING_REFILLED);
        return new Step(Operation.GIVE_BACK, charges, Step.NO_PLACE, 0, receipts, Step.Hint.NONE);
    }

    /** Adds an outage's own count to the shared one. */
    void repay(List<Charge> debts) {
        inTurn(steps(debts).iterator(), (step, answer) -> {}, () -> {});
    }

    /** Sees to it that what is unconfirmed is sent soon. */
    void confirmSoon() {
        if (!confirming.get() && !confirming.getAndSet(true)) {
            scheduler.after(
                    CONFIRM_PAUSE_NANOS,
                    () -> inTurn(steps(unconfirmed.send()).iterator(), unconfirmed::confirm, () -> {
                        confirming.set(false);
                        if (!unconfirmed.isEmpty()) {
                            confirmSoon();
                        }
                    }));
        }
    }

    /** Waits until nothing is unconfirmed, the line is down or the time is up. */
    void awaitConfirmed(long nanos) {
        long deadline = System.nanoTime() + nanos + 2 * CONFIRM_PAUSE_NANOS;
        while (!unconfirmed.isEmpty() && !line.isDown() && System.nanoTime() - deadline < 0) {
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
            steps.add(giveBack(some.stream()
                    .filter(charge -> charge.amount() < 0)
                    .map(charge -> charge.of(-charge.amount()))
                    .toArray(Charge[]::new)));
        }
        steps.removeIf(step -> step.charges().length == 0);
        return steps;
    }

    private void inTurn(Iterator<Step> steps, BiConsumer<Step, Balance @Nullable []> answered, Runnable done) {
        if (!steps.hasNext()) {
            done.run();
            return;
        }
        Step step = steps.next();
        line.post(step, true, answer -> {
            answered.accept(step, answer);
            inTurn(steps, answered, done);
        });
    }
}
