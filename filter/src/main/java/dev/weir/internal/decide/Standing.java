package dev.weir.internal.decide;

import static java.util.Objects.requireNonNull;

import dev.weir.Outcome;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What stands of a decision's charges, as they are given back, settled or freed. Each is undone once. Thread-safe. */
public final class Standing {
    private final Verdict verdict;

    /** What each claim comes to now. */
    private final long[] amounts;

    private final BitSet open = new BitSet();

    Standing(Verdict verdict) {
        this.verdict = verdict;
        this.amounts = new long[verdict.claims.size()];
        for (int i = 0; i < amounts.length && verdict.allowed(); i++) {
            amounts[i] = charge(i).amount();
            Allowance.Role role = verdict.claims.get(i).allowance().role;
            open.set(i, verdict.balances[i].taken() && role != Allowance.Role.GATE && role != Allowance.Role.BAN);
        }
    }

    public void giveBack() {
        giveBack(claim -> true);
    }

    public void giveBack(Predicate<Claim> chosen) {
        FollowUp back = new FollowUp(Operation.GIVE_BACK, verdict.place);
        synchronized (this) {
            forEachOpen(chosen, i -> {
                open.clear(i);
                back.add(i, isHeld(i) ? charge(i) : charge(i).of(amounts[i]), verdict.balances[i]);
            });
        }
        back.send();
    }

    /** Makes that the cost of the chosen claims, of those under which a cost applies. */
    public void settle(long units, Predicate<Claim> chosen) {
        adjust(units, chosen);
    }

    /** Makes that many bytes the cost of a body that is being read. The verdict is on the whole of them. */
    public Verdict chargeBody(long bytes) {
        FollowUp more = adjust(bytes, Claim::isMeasured);
        Verdict tightest = Verdict.without(verdict.decider, null);
        for (int i = 0; more.answer != null && i < more.answer.length && tightest.allowed(); i++) {
            Claim claim = verdict.claims.get(more.positions.get(i));
            Charge added = more.charges.get(i);
            Balance found = more.answer[i];
            boolean fits = added.excess(found.debt()) <= 0;
            // A client that is cut off is told to wait until the same body would fit.
            Claim judged = new Claim(
                    claim.allowance(),
                    claim.who(),
                    claim.price(),
                    fits ? added : added.of(added.meter().debtOf(bytes)));
            Verdict charged = bytes > added.meter().quota()
                    ? Verdict.without(verdict.decider, Denial.by(Outcome.TOO_COSTLY, claim, 0))
                    : verdict.decider.verdictOn(
                            judged, fits ? found : found.beyond(added.amount()).in(Balance.State.READ));
            tightest = charged.remaining() <= tightest.remaining() ? charged : tightest;
        }
        return tightest.allowed() ? tightest : verdict.decider.conclude(tightest, null);
    }

    /** Returns the step that charged more. */
    private FollowUp adjust(long units, Predicate<Claim> chosen) {
        if (units < 0) {
            throw new IllegalArgumentException("The cost must be zero or more, not " + units + ".");
        }
        FollowUp more = new FollowUp(Operation.FORCE, Step.NO_PLACE);
        FollowUp less = new FollowUp(Operation.GIVE_BACK, Step.NO_PLACE);
        synchronized (this) {
            forEachOpen(chosen.and(Standing::hasCost), i -> {
                long real = charge(i).meter().debtOf(units);
                if (real > amounts[i] && !isHeld(i)) {
                    more.add(i, charge(i).of(real - amounts[i]), verdict.balances[i]);
                } else if (real < amounts[i] && !isHeld(i)) {
                    less.add(i, charge(i).of(amounts[i] - real), verdict.balances[i].beyond(real));
                }
                amounts[i] = real;
            });
        }
        less.send();
        more.send();
        return more;
    }

    /** Turns the attempts that failed into charges, and frees the others. */
    public void endAttempts(Predicate<RuleSettings> failed) {
        end(claim -> !claim.allowance().isConcurrent(), failed);
    }

    /** Frees all places. An attempt that nothing has shown to be a success has failed. */
    public void close() {
        end(claim -> true, rule -> true);
    }

    private void end(Predicate<Claim> chosen, Predicate<RuleSettings> failed) {
        FollowUp ending = new FollowUp(Operation.FORCE, verdict.place);
        FollowUp back = new FollowUp(Operation.GIVE_BACK, Step.NO_PLACE);
        synchronized (this) {
            forEachOpen(chosen.and(claim -> claim.charge().kind() == Charge.Kind.HELD), i -> {
                Allowance allowance = verdict.claims.get(i).allowance();
                boolean charged = !allowance.isConcurrent() && failed.test(requireNonNull(allowance.policy.rule()));
                open.clear(i);
                if (isHeld(i)) {
                    ending.add(i, charge(i).of(charged ? amounts[i] : 0), verdict.balances[i]);
                } else if (!charged) {
                    back.add(i, charge(i).of(amounts[i]), verdict.balances[i]);
                }
            });
        }
        ending.send();
        back.send();
    }

    private static boolean hasCost(Claim claim) {
        Allowance allowance = claim.allowance();
        return allowance.isOwn() && !allowance.isConcurrent() && allowance.policy.rule() != null;
    }

    private void forEachOpen(Predicate<Claim> chosen, IntConsumer action) {
        for (int i = open.nextSetBit(0); i >= 0; i = open.nextSetBit(i + 1)) {
            if (chosen.test(verdict.claims.get(i))) {
                action.accept(i);
            }
        }
    }

    private Charge charge(int position) {
        return verdict.claims.get(position).charge();
    }

    private boolean isHeld(int position) {
        return verdict.balances[position].holds(charge(position));
    }

    /** A step that is put together under the lock, and sent outside it. */
    private final class FollowUp {
        final List<Integer> positions = new ArrayList<>(2);
        final List<Charge> charges = new ArrayList<>(2);
        private final List<Balance> receipts = new ArrayList<>(2);
        Balance @Nullable [] answer;
        private final Operation operation;
        private final long place;

        FollowUp(Operation operation, long place) {
            this.operation = operation;
            this.place = place;
        }

        void add(int position, Charge charge, Balance receipt) {
            positions.add(position);
            charges.add(charge);
            receipts.add(receipt);
        }

        void send() {
            answer = charges.isEmpty()
                    ? null
                    : verdict.decider.store.apply(new Step(
                            operation,
                            charges.toArray(Charge[]::new),
                            place,
                            0,
                            receipts.toArray(Balance[]::new),
                            Step.Hint.NONE));
        }
    }
}
