package dev.weir.internal.share;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One shard as this node uses it: through its line, or else through its stand-in. Thread-safe. */
final class RemoteShard {
    private final int index;
    private final Link link;
    private final Line line;
    private final StandIn standIn;
    private final Unconfirmed unconfirmed;
    private final Backlog backlog;
    private final Leases leases;
    private final Supplier<List<RemoteShard>> all;

    /** Completes when the owner has answered for the first time. */
    final CompletableFuture<Boolean> reached = new CompletableFuture<>();

    /** Until a first peer comes, the stand-in is the shard. */
    private volatile boolean lone;

    private volatile boolean owing;

    /** The number of shards that this node went by when it counted what it owes. */
    private volatile int countedAmong;

    RemoteShard(int index, Link link, LongSupplier nanoClock, Supplier<List<RemoteShard>> all) {
        this.index = index;
        this.link = link;
        this.all = all;
        this.countedAmong = link.shardCount();
        this.lone = link.transport.isLone();
        this.owing = lone;
        this.line = new Line(index, link, this::cameBack);
        this.standIn = new StandIn(nanoClock, lone);
        this.unconfirmed = new Unconfirmed(standIn);
        this.backlog = new Backlog(line, link.scheduler, unconfirmed);
        this.leases = new Leases(line);
    }

    boolean isLone() {
        return lone;
    }

    boolean isDown() {
        return !lone && line.isDown();
    }

    long buckets() {
        return lone ? standIn.size() : line.buckets();
    }

    Balance @Nullable [] apply(Step step, long timeoutNanos) {
        if (step.hint() == Step.Hint.UPKEEP) {
            return lone ? standIn.apply(step, false) : line.isDown() ? null : line.tell(step, timeoutNanos);
        }
        Operation operation = step.operation();
        if (step.place() != Step.NO_PLACE && (operation == Operation.FORCE || operation == Operation.GIVE_BACK)) {
            leases.givenUp(step);
        }
        Balance[] answer = lone
                ? alone(step)
                : switch (operation) {
                    case TAKE, TAKE_GATE, PEEK -> ask(step, timeoutNanos);
                    case FORCE, GIVE_BACK -> followUp(step, timeoutNanos);
                    case RESET, CLEAR -> line.ask(step, timeoutNanos);
                    case SWEEP -> {
                        line.post(step, false, swept -> {});
                        yield standIn.apply(step, true);
                    }
                };
        if (answer != null && step.place() != Step.NO_PLACE && operation == Operation.TAKE) {
            leases.taken(step, answer);
        }
        return answer;
    }

    /** Drops what this node knows of the buckets that some node has reset. */
    void forget(Step reset) {
        if (!lone) {
            standIn.apply(reset, true);
        }
    }

    void tend() {
        standIn.capAt(link.capPerShard());
        line.tend();
        leases.renew(false);
        repay();
    }

    void awaitConfirmed() {
        backlog.awaitConfirmed(link.timeoutNanos);
    }

    void close() {
        awaitConfirmed();
        line.close();
    }

    private Balance @Nullable [] ask(Step step, long timeoutNanos) {
        boolean confirmsAfter = step.hint() == Step.Hint.CONFIRM_AFTER;
        if (confirmsAfter && step.operation() == Operation.TAKE && line.isCurrent()) {
            Balance[] passed = unconfirmed.take(step);
            if (passed != null) {
                backlog.confirmSoon();
                return passed;
            }
        }
        Balance[] answer = line.ask(step, timeoutNanos);
        if (answer == null) {
            return link.onFailure == OnFailure.LOCAL ? alone(step) : null;
        }
        for (int i = 0; i < answer.length; i++) {
            learn(step.charges()[i], answer[i].debt(), answer[i].debtAfter(step.charges()[i]), confirmsAfter);
        }
        return answer;
    }

    private Balance[] alone(Step step) {
        // Two nodes' bans of one client must not add up, so the owner gets the step itself, which fits only once.
        boolean repeated = step.hint() == Step.Hint.AT_MOST_ONCE && !lone;
        Balance[] answer = standIn.apply(step, !repeated);
        if (repeated && answer[0].taken()) {
            line.post(step);
        }
        owing = true;
        return answer;
    }

    /** A charge or a give-back goes to whoever has the take that it follows up. */
    private Balance @Nullable [] followUp(Step step, long timeoutNanos) {
        Balance[] receipts = step.receipts();
        Balance.Source source = receipts == null ? Balance.Source.STORE : receipts[0].source();
        boolean givesBack = step.operation() == Operation.GIVE_BACK;
        if (source == Balance.Source.UNCONFIRMED) {
            for (Charge charge : givesBack ? standIn.refundable(step) : step.charges()) {
                unconfirmed.adjust(charge, givesBack ? -charge.amount() : charge.amount());
            }
            backlog.confirmSoon();
            return receipts;
        } else if (source == Balance.Source.ALONE) {
            boolean repaid = givesBack && standIn.isRepaid(requireNonNull(receipts)[0]);
            if (repaid) {
                backlog.giveBack(standIn.refundable(step));
            }
            Balance[] answer = standIn.apply(step, !repaid);
            owing = true;
            if (step.place() != Step.NO_PLACE && !line.isDown()) {
                Charge[] nothing = Arrays.stream(step.charges())
                        .map(charge -> charge.of(0))
                        .toArray(Charge[]::new);
                line.post(new Step(Operation.FORCE, nothing, step.place(), 0, null, Step.Hint.NONE));
            }
            repay();
            return answer;
        }
        Balance[] answer = line.tell(step, timeoutNanos);
        for (int i = 0; i < step.charges().length; i++) {
            Charge charge = step.charges()[i];
            if (charge.amount() > 0 && charge.kind() != Charge.Kind.HELD) {
                long known = standIn.debt(charge, standIn.now());
                long before = answer == null ? known : answer[i].debt();
                boolean kept = known > 0 || (answer == null && receipts != null);
                learn(charge, before, before + (givesBack ? -charge.amount() : charge.amount()), kept);
            }
        }
        return answer;
    }

    /** Only a client without room, or a count, is worth the memory: nobody else gains much by an outage. */
    private void learn(Charge charge, long before, long after, boolean always) {
        boolean worthKeeping = charge.excess(after) > 0 || !charge.meter().refills();
        if ((before > 0 || after > 0) && (always || (worthKeeping && link.onFailure == OnFailure.LOCAL))) {
            unconfirmed.heard(charge, after);
        }
    }

    private void cameBack() {
        lone = false;
        repay();
        if (!owing) {
            countedAmong = link.shardCount();
        }
        leases.renew(true);
        reached.complete(true);
    }

    private void repay() {
        if (owing && line.isCurrent()) {
            owing = false;
            List<Charge> owed = standIn.repay(debts -> link.witness.handingOver(index, debts));
            int among = countedAmong;
            List<RemoteShard> shards = all.get();
            countedAmong = shards.size();
            owed.stream()
                    .collect(Collectors.groupingBy(
                            debt -> among == shards.size() ? index : debt.shardAmong(shards.size())))
                    .forEach((owner, debts) -> shards.get(owner).backlog.repay(debts));
        }
    }
}
