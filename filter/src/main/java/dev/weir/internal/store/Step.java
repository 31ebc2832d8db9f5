package dev.weir.internal.store;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One atomic question to the store. Its answer is a {@link Balance} for each charge.
 *
 * @param place the request's number for what it holds while it runs, or {@link #NO_PLACE}
 * @param argument for a take, the nanoseconds that it may wait its turn; for a sweep, the epoch second
 * @param receipts the answers to the take that this step follows up, one for each charge, if it follows one up
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once it is made.
public record Step(
        Operation operation, Charge[] charges, long place, long argument, Balance @Nullable [] receipts, Hint hint) {
    public static final long NO_PLACE = 0;

    /** What lets a node of a cluster answer a take by itself. */
    public enum Hint {
        NONE,
        /** The buckets are only ever charged together, so while one refuses, the others gain no debt. */
        ONE_CLIENT,
        /** It may pass before the owner has heard of it. */
        CONFIRM_AFTER,
        /** It starts a ban. If the node has to answer alone, the owner later gets the step and not the debt. */
        AT_MOST_ONCE,
        /** It is no request's. Only the owner answers it, and if it runs late it is not undone. */
        UPKEEP
    }

    public static Step of(Operation operation, Charge... charges) {
        return new Step(operation, charges, NO_PLACE, 0, null, Hint.NONE);
    }

    public static Step sweep(long epochSecond) {
        return new Step(Operation.SWEEP, new Charge[0], NO_PLACE, epochSecond, null, Hint.NONE);
    }

    public Step as(Operation other) {
        return new Step(other, charges, place, argument, receipts, hint);
    }

    public boolean isGated() {
        return charges.length > 0 && charges[0].kind() == Charge.Kind.GATE;
    }

    /** Whether it takes something from one bucket that refills, and has neither a place nor a wait. */
    boolean takesFromOneBucket() {
        return operation == Operation.TAKE
                && charges.length == 1
                && place == NO_PLACE
                && argument == 0
                && charges[0].amount() > 0
                && charges[0].meter().refills();
    }

    /** The same for the charges at those positions. */
    public Step only(int[] positions) {
        Balance[] all = receipts;
        return new Step(
                operation,
                Arrays.stream(positions).mapToObj(i -> charges[i]).toArray(Charge[]::new),
                place,
                argument,
                all == null
                        ? null
                        : Arrays.stream(positions).mapToObj(i -> all[i]).toArray(Balance[]::new),
                hint);
    }

    /** Gives back what that answer to this step took, but for the charges that are kept. */
    public Step undo(Balance[] answer, Predicate<Charge> kept) {
        Charge[] back = charges.clone();
        Arrays.setAll(
                back, i -> answer[i].source() == Balance.Source.OUTRIGHT ? back[i].of(back[i].amount()) : back[i]);
        return new Step(Operation.GIVE_BACK, back, place, 0, answer, Hint.NONE)
                .only(IntStream.range(0, charges.length)
                        .filter(i -> answer[i].taken() && charges[i].amount() > 0 && !kept.test(charges[i]))
                        .toArray());
    }
}
