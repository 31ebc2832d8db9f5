package dev.weir.internal.share;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Shard;
import dev.weir.internal.store.ShardClock;
import dev.weir.internal.store.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What a node knows of one shard's buckets, and what it has counted of them alone. Thread-safe. */
final class StandIn {
    private final ShardClock clock;

    /** The buckets last seen with no room, the counts, and whatever this node has charged by itself since. */
    private final Shard view = new Shard(Shard.NO_LEASE);

    /** The charges in the view that the owner has yet to hear of. */
    private Shard owed = new Shard(Shard.NO_LEASE);

    /** Whether there has never been an owner, so that the whole view is owed. */
    private boolean sole;

    private long repaidAt = -1;
    private int cap;

    StandIn(LongSupplier nanoClock, boolean sole) {
        this.clock = new ShardClock(nanoClock);
        this.sole = sole;
    }

    synchronized void capAt(int share) {
        cap = share;
        view.capAt(share);
        owed.capAt(share);
    }

    long now() {
        return clock.now();
    }

    synchronized int size() {
        return view.size();
    }

    /**
     * Runs a step in the owner's place.
     *
     * @param owe whether what it changes is to be repaid
     */
    synchronized Balance[] apply(Step step, boolean owe) {
        long now = clock.now();
        Balance[] answer = run(view, step, now);
        if (owe && !sole && step.operation() == Operation.TAKE) {
            for (int i = 0; i < answer.length; i++) {
                Charge charge = step.charges()[i];
                if (answer[i].taken() && charge.kind() != Charge.Kind.HELD) {
                    run(owed, Step.of(Operation.FORCE, charge), now);
                }
            }
        } else if (owe && !sole) {
            run(owed, step, now);
        }
        clock.after(step.operation());
        Arrays.setAll(answer, i -> answer[i].from(Balance.Source.ALONE));
        return answer;
    }

    /** Whether what was counted alone under that receipt has been handed over. */
    synchronized boolean isRepaid(Balance receipt) {
        return receipt.atNanos() <= repaidAt;
    }

    /** What a give-back comes to, where this node answered the take but the owner has the charge. */
    synchronized Charge[] refundable(Step giveBack) {
        Balance[] receipts = requireNonNull(giveBack.receipts());
        Charge[] charges = giveBack.charges();
        long now = clock.now();
        return IntStream.range(0, charges.length)
                .filter(i -> charges[i].kind() != Charge.Kind.HELD)
                .mapToObj(i -> charges[i].of(view.refundable(charges[i], receipts[i], now)))
                .toArray(Charge[]::new);
    }

    /**
     * Hands over the debts that are owed, less what has refilled.
     *
     * @param ifSole chooses among them if there has never been an owner
     */
    synchronized List<Charge> repay(UnaryOperator<List<Charge>> ifSole) {
        List<Charge> debts = new ArrayList<>();
        repaidAt = clock.now();
        clock.after(Operation.CLEAR);
        (sole ? view : owed).forEachDebt(repaidAt, debts::add);
        List<Charge> chosen = sole ? ifSole.apply(debts) : debts;
        sole = false;
        owed = new Shard(Shard.NO_LEASE);
        owed.capAt(cap);
        return chosen;
    }

    synchronized long debt(Charge charge, long now) {
        return view.debt(charge.meter(), charge.key(), now);
    }

    synchronized void setDebt(Charge charge, long debt, long now) {
        view.setDebt(charge.meter(), charge.key(), Math.max(debt, 0), now, Shard.Entries.IGNORED);
    }

    private static Balance[] run(Shard shard, Step step, long now) {
        if (step.operation() == Operation.CLEAR) {
            shard.clear(now);
        } else if (step.operation() == Operation.SWEEP) {
            shard.sweep(now, step.argument());
        }
        return shard.apply(step, now, Shard.Entries.IGNORED);
    }
}
