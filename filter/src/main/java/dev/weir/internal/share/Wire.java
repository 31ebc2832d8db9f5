package dev.weir.internal.share;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps and their answers as 64-bit words. What stands in brackets is not in the first version.
 *
 * <pre>
 * batch   version, shard count, cap per shard, sender, sequence number, step...
 * step    operation | gate &lt;&lt; 8 | charges &lt;&lt; 16, [place, argument,] charge...
 * charge  meter id, quota, window, key, amount [inverted if held], capacity; in a give-back also debt and time taken
 * reply   version, shard count, [buckets, whether it is a replay,] answer...
 * answer  time, then for each charge debt &lt;&lt; 1 | taken, or [debt &lt;&lt; 3 | refunding &lt;&lt; 2 | state, held]
 * </pre>
 *
 * An owner that does not know a batch's version replies with its own and a shard count of 0, and runs nothing. So nodes
 * of two releases can serve each other while a cluster is upgraded.
 */
enum Wire {
    FIRST(1),
    SECOND(2);

    static final int BATCH_HEADER = 5;
    static final int REPLAY_FLAG = 3;

    /** A take of the first version holds nothing, but has to count what other nodes' attempts hold. */
    private static final long SEES_PLACES = -1;

    private static final int GATE = 1 << 8;
    private static final Balance.State[] STATES = Balance.State.values();
    private static final Operation[] OPERATIONS = Operation.values();

    final int version;

    Wire(int version) {
        this.version = version;
    }

    static @Nullable Wire of(long version) {
        return version == FIRST.version ? FIRST : version == SECOND.version ? SECOND : null;
    }

    static Meter readMeter(LongBuffer in) {
        return new Meter(in.get(), in.get(), in.get());
    }

    /** The first version has no counts. */
    boolean carries(Step step) {
        return this == SECOND
                || Arrays.stream(step.charges())
                        .allMatch(charge -> charge.meter().refills());
    }

    void write(Step asked, Words out) {
        Step step = this == FIRST ? inFirstVersion(asked) : asked;
        Charge[] charges = step.charges();
        out.add(code(step.operation()) | (step.isGated() ? GATE : 0) | (long) charges.length << 16);
        if (this == SECOND) {
            out.add(step.place()).add(step.argument());
        }
        for (int i = 0; i < charges.length; i++) {
            Charge charge = charges[i];
            out.add(charge.meter())
                    .add(charge.key())
                    .add(charge.kind() == Charge.Kind.HELD ? ~charge.amount() : charge.amount())
                    .add(charge.capacity());
            if (step.operation() == Operation.GIVE_BACK) {
                Balance receipt = requireNonNull(step.receipts())[i];
                out.add(receipt.debt()).add(receipt.atNanos());
            }
        }
    }

    Step readStep(LongBuffer in) {
        long header = in.get();
        Operation operation = operation((int) header & 0xFF);
        long place = this == SECOND ? in.get() : operation == Operation.TAKE ? SEES_PLACES : Step.NO_PLACE;
        long argument = this == SECOND ? in.get() : 0;
        Charge[] charges = new Charge[(int) (header >>> 16)];
        Balance[] receipts = operation == Operation.GIVE_BACK ? new Balance[charges.length] : null;
        for (int i = 0; i < charges.length; i++) {
            Meter meter = readMeter(in);
            long key = in.get();
            long amount = in.get();
            Charge.Kind kind = amount < 0
                    ? Charge.Kind.HELD
                    : i == 0 && (header & GATE) != 0 ? Charge.Kind.GATE : Charge.Kind.PLAIN;
            charges[i] = new Charge(meter, key, key, kind, amount < 0 ? ~amount : amount, in.get());
            if (receipts != null) {
                long debt = in.get();
                receipts[i] = new Balance(in.get(), debt, 0, Balance.State.TAKEN, false, Balance.Source.STORE);
            }
        }
        return new Step(operation, charges, place, argument, receipts, Step.Hint.NONE);
    }

    @SuppressWarnings("EnumOrdinal") // The order is pinned by the recorded bytes in the tests.
    void write(Step step, Balance[] answer, Words out) {
        boolean undoes = step.operation() == Operation.GIVE_BACK || step.operation() == Operation.RESET;
        for (Balance balance : answer) {
            if (this == FIRST) {
                long seen = balance.taken() ? balance.debt() : balance.debt() + balance.held();
                out.add(undoes ? 0 : seen << 1 | (balance.taken() ? 1 : 0));
            } else {
                out.add(balance.debt() << 3
                                | (balance.refunding() ? 4 : 0)
                                | balance.state().ordinal())
                        .add(balance.held());
            }
        }
    }

    Balance[] readAnswer(Step step, LongBuffer in) {
        long at = in.get();
        Balance[] answer = new Balance[step.charges().length];
        for (int i = 0; i < answer.length; i++) {
            long word = in.get();
            boolean outright = step.charges()[i].kind() == Charge.Kind.HELD && (word & 1) == 1;
            answer[i] = this == FIRST
                    ? new Balance(
                            at,
                            word >> 1,
                            0,
                            STATES[(int) word & 1],
                            false,
                            outright ? Balance.Source.OUTRIGHT : Balance.Source.STORE)
                    : new Balance(
                            at, word >> 3, in.get(), STATES[(int) word & 3], (word & 4) != 0, Balance.Source.STORE);
        }
        return answer;
    }

    /** It has no places, so a held charge is taken outright; and to force a charge is to give it all the room. */
    private static Step inFirstVersion(Step step) {
        boolean forced = step.operation() == Operation.FORCE;
        Charge[] charges = Arrays.stream(step.charges())
                .map(charge -> {
                    boolean held = charge.kind() == Charge.Kind.HELD;
                    long room = charge.capacity() + (held ? 0 : step.argument());
                    return new Charge(
                            charge.meter(),
                            charge.key(),
                            charge.route(),
                            held ? Charge.Kind.PLAIN : charge.kind(),
                            held && step.operation() != Operation.TAKE ? 0 : charge.amount(),
                            forced ? Charge.ALL_ROOM : room);
                })
                .toArray(Charge[]::new);
        return new Step(
                forced ? Operation.TAKE : step.operation(), charges, Step.NO_PLACE, 0, step.receipts(), step.hint());
    }

    private static int code(Operation operation) {
        return switch (operation) {
            case TAKE -> 0;
            case TAKE_GATE -> 1;
            case PEEK -> 2;
            case GIVE_BACK -> 3;
            case RESET -> 4;
            case FORCE -> 5;
            case SWEEP -> 16;
            case CLEAR -> 17;
        };
    }

    private static Operation operation(int code) {
        for (Operation operation : OPERATIONS) {
            if (code(operation) == code) {
                return operation;
            }
        }
        throw new IllegalArgumentException("No operation has the code " + code);
    }
}
