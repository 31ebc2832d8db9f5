package dev.weir.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/** What each operation does to the buckets of a step. The caller has all of their shards to itself. */
final class Steps {
    private Steps() {}

    static Balance[] apply(Step step, Function<Charge, Shard> homeOf, long now, Shard.Entries changes) {
        Charge[] charges = step.charges();
        Balance[] answer = new Balance[charges.length];
        Operation operation = step.operation();
        boolean fits = operation == Operation.TAKE;
        long turn = 0;
        for (int i = 0; i < charges.length; i++) {
            Charge charge = charges[i];
            Balance found = read(homeOf.apply(charge), charge, step, now);
            answer[i] = found;
            long excess = charge.excess(found.debt() + found.held());
            boolean canWait = charge.meter().refills() && found.held() == 0 && charge.kind() == Charge.Kind.PLAIN;
            fits &= excess <= (canWait ? step.argument() : 0) && found.state() != Balance.State.NO_ROOM;
            turn = Math.max(turn, excess);
        }
        for (int i = 0; i < charges.length; i++) {
            Charge charge = charges[i];
            Shard shard = homeOf.apply(charge);
            Balance found = answer[i];
            switch (operation) {
                case TAKE, TAKE_GATE -> {
                    if (fits || (charge.kind() == Charge.Kind.GATE && charge.excess(found.debt()) <= 0)) {
                        answer[i] = take(shard, charge, found, fits ? turn : 0, step.place(), changes);
                    }
                }
                case FORCE -> {
                    if (charge.kind() != Charge.Kind.HELD) {
                        shard.free(charge, step.place(), now, changes);
                    }
                    answer[i] = take(shard, charge, found, 0, step.place(), changes);
                }
                case GIVE_BACK -> {
                    shard.free(charge, step.place(), now, changes);
                    if (charge.kind() != Charge.Kind.HELD) {
                        Balance receipt = requireNonNull(step.receipts())[i];
                        reduce(
                                shard,
                                charge,
                                found,
                                shard.refunds.giveBack(charge, receipt, found.debt(), now),
                                changes);
                    }
                }
                case RESET -> {
                    shard.refunds.reset(charge, now);
                    reduce(shard, charge, found, found.debt(), changes);
                }
                case PEEK, SWEEP, CLEAR -> {}
            }
        }
        return answer;
    }

    private static Balance read(Shard shard, Charge charge, Step step, long now) {
        Meter meter = charge.meter();
        long debt = shard.debt(meter, charge.key(), now);
        boolean needsRoom = debt == 0
                && charge.amount() > 0
                && charge.kind() != Charge.Kind.HELD
                && charge.capacity() != Charge.ALL_ROOM;
        return new Balance(
                now,
                debt,
                step.place() == Step.NO_PLACE ? 0 : shard.places.held(charge.bucket(), now),
                needsRoom && !shard.hasRoomFor(meter) ? Balance.State.NO_ROOM : Balance.State.READ,
                shard.refunds.seenUnder(meter, now),
                Balance.Source.STORE);
    }

    /** A request that waits its turn happens then, so the debt that will have refilled by then is no longer its own. */
    private static Balance take(
            Shard shard, Charge charge, Balance found, long turn, long place, Shard.Entries changes) {
        long now = found.atNanos();
        long before = charge.meter().refills() && charge.amount() > 0 ? Math.max(found.debt(), turn) : found.debt();
        if (charge.kind() == Charge.Kind.HELD) {
            shard.hold(charge, place, now, changes);
        } else if (charge.amount() > 0) {
            shard.setDebt(charge.meter(), charge.key(), before + charge.amount(), now, changes);
        }
        return found.in(Balance.State.TAKEN);
    }

    private static void reduce(Shard shard, Charge charge, Balance found, long amount, Shard.Entries changes) {
        if (Math.min(amount, found.debt()) > 0) {
            shard.setDebt(charge.meter(), charge.key(), Math.max(found.debt() - amount, 0), found.atNanos(), changes);
        }
    }
}
