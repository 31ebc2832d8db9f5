package dev.weir.internal.decide;

import dev.weir.Outcome;
import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.Store;
import dev.weir.internal.text.ThrottledLog;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles a bill in one step, which takes all of its claims or none. Thread-safe. */
public final class Decider {
    /** The wait where only other requests, or the cluster, stand in the way. */
    static final long MOMENT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long STORE_FULL_NANOS = TimeUnit.MINUTES.toNanos(1);

    final Store store;
    final Calendar calendar;
    private final boolean rejectUnanswered;
    private final Reporter reporter;
    private final AtomicLong places = new AtomicLong(new SecureRandom().nextLong());
    private final ThrottledLog storeFull = new ThrottledLog();

    public Decider(Store store, Calendar calendar, OnFailure onFailure, Reporter reporter) {
        this.store = store;
        this.calendar = calendar;
        this.rejectUnanswered = onFailure == OnFailure.REJECT;
        this.reporter = reporter;
    }

    public Bill open(List<Verdict> earlier) {
        return new Bill(this, earlier);
    }

    /** Charges the bill, then counts and reports the outcome. */
    public Verdict decide(Bill bill) {
        return conclude(ask(bill, Operation.TAKE, 0), bill);
    }

    /** Charges the bill if its turn comes within that time. If not, that is no refusal to count, report or ban for. */
    public Verdict reserve(Bill bill, long patienceNanos) {
        Verdict verdict = ask(bill, Operation.TAKE, patienceNanos);
        if (verdict.allowed()) {
            reporter.report(verdict);
        }
        return verdict.unlessDryRun();
    }

    public Verdict peek(Bill bill) {
        return ask(bill, Operation.PEEK, 0).unlessDryRun();
    }

    /** Says whether any of the buckets had been charged. */
    public boolean reset(Bill bill) {
        Charge[] charges = bill.claims.stream().map(Claim::charge).toArray(Charge[]::new);
        return charges.length > 0
                && Arrays.stream(reset(Step.of(Operation.RESET, charges))).anyMatch(balance -> balance.debt() > 0);
    }

    public void resetAll() {
        reset(Step.of(Operation.CLEAR));
    }

    private Balance[] reset(Step step) {
        Balance[] answer = answered(store.apply(step));
        reporter.wasReset(step);
        return answer;
    }

    /**
     * Charges the gate alone, so that what it protects runs only if it passes.
     *
     * @param ifFree whether to leave the gate to the step of the rest, where asking now would cost a round trip
     */
    boolean passGate(Bill bill, boolean ifFree) {
        Claim gate = bill.claims.isEmpty() ? null : bill.claims.get(0);
        if (gate != null && gate.charge().kind() == Charge.Kind.GATE && bill.gate == null) {
            Step step = Step.of(Operation.TAKE, gate.charge());
            if (!ifFree || store.answersAtOnce(step)) {
                Balance[] answer = store.apply(step);
                bill.gate = answer == null ? Balance.UNREAD : answer[0];
                bill.denial = judge(List.of(gate), answer, true);
            }
        }
        return !bill.isRefused();
    }

    /** The verdict on one claim that the store has answered already. */
    Verdict verdictOn(Claim claim, Balance balance) {
        Balance[] answer = {balance};
        return new Verdict(this, List.of(claim), answer, Step.NO_PLACE, judge(List.of(claim), answer, true));
    }

    Verdict conclude(Verdict asked, @Nullable Bill bill) {
        Verdict verdict = asked.outcome() == Outcome.LIMITED ? ban(asked) : asked;
        if (bill != null && bill.incomingId != null && !verdict.allowed()) {
            verdict.reuseId(bill.incomingId);
        }
        if (bill != null && bill.whenSpent != null && verdict.remaining() == 0) {
            bill.whenSpent.run();
        }
        reporter.report(verdict);
        return verdict.unlessDryRun();
    }

    /** How long until a charge like the claim's fits beside that debt and what is held; zero if it does now. */
    long waitNanos(Claim claim, long debt, long held) {
        Charge charge = claim.charge();
        if (charge.excess(debt) <= 0) {
            return charge.excess(debt + held) > 0 ? MOMENT_NANOS : 0;
        }
        return charge.meter().refills() ? charge.excess(debt) : calendar.nanosUntilEndOf(charge.meter());
    }

    private Verdict ask(Bill bill, Operation operation, long patienceNanos) {
        List<Claim> claims = bill.claims;
        int first = bill.gate == null ? 0 : 1;
        if (bill.isRefused() || claims.isEmpty()) {
            return Verdict.without(this, bill.denial);
        }
        Step step = step(operation, claims, first, patienceNanos);
        Balance[] answer = claims.size() == first ? new Balance[0] : store.apply(step);
        if (operation == Operation.PEEK) {
            answered(answer);
        }
        if (answer != null && bill.gate != null) {
            Balance passed = bill.gate.in(Balance.State.TAKEN);
            answer = Stream.concat(Stream.of(passed), Arrays.stream(answer)).toArray(Balance[]::new);
        }
        Denial denial = judge(claims, answer, operation == Operation.TAKE);
        return answer == null ? Verdict.without(this, denial) : new Verdict(this, claims, answer, step.place(), denial);
    }

    private Step step(Operation operation, List<Claim> claims, int first, long patienceNanos) {
        Charge[] charges = new Charge[claims.size() - first];
        boolean placed = false;
        boolean oneClient = true;
        boolean confirmsAfter = patienceNanos == 0;
        for (int i = 0; i < charges.length; i++) {
            Claim claim = claims.get(first + i);
            Policy policy = claim.allowance().policy;
            charges[i] = claim.charge();
            placed |= claim.charge().kind() == Charge.Kind.HELD || policy.countsFailures();
            confirmsAfter &= policy.confirmsAfter();
            oneClient &= claim.charge().key() == charges[0].key()
                    && claim.allowance().role != Allowance.Role.SHARED
                    && policy.name().equals(claims.get(first).allowance().policy.name());
        }
        Step.Hint hint =
                confirmsAfter && !placed ? Step.Hint.CONFIRM_AFTER : oneClient ? Step.Hint.ONE_CLIENT : Step.Hint.NONE;
        return new Step(
                operation, charges, placed ? places.addAndGet(2) | 1 : Step.NO_PLACE, patienceNanos, null, hint);
    }

    /** The claim with the longest wait refuses; but a gate's refusal says nothing of what lies behind it. */
    private @Nullable Denial judge(List<Claim> claims, Balance @Nullable [] answer, boolean takes) {
        if (answer == null) {
            return rejectUnanswered ? Denial.by(Outcome.UNAVAILABLE, claims.get(0), MOMENT_NANOS) : null;
        } else if (takes && answer[answer.length - 1].taken()) {
            return null;
        }
        Denial longest = null;
        for (int i = 0; i < answer.length; i++) {
            Claim claim = claims.get(i);
            long wait = waitNanos(claim, answer[i].debt(), answer[i].held());
            if (wait > 0 && claim.charge().kind() == Charge.Kind.GATE) {
                return Denial.by(Outcome.LIMITED, claim, wait);
            } else if (wait > (longest == null ? 0 : longest.waitNanos())) {
                longest = Denial.by(Outcome.LIMITED, claim, wait);
            }
        }
        for (int i = 0; i < answer.length && longest == null; i++) {
            if (answer[i].state() == Balance.State.NO_ROOM) {
                storeFull.warn(
                        () -> "The store holds as many calendar quotas as ratelimit.store.max-buckets allows. None"
                                + " is ever forgotten, so new clients get 503 until a period ends or the cap is raised.");
                longest = Denial.by(Outcome.STORE_FULL, claims.get(i), STORE_FULL_NANOS);
            }
        }
        return longest;
    }

    /** Starts the ban of each rule whose allowance a client has spent. What other requests only hold is not spent. */
    private Verdict ban(Verdict verdict) {
        Verdict result = verdict;
        for (int i = 0; i < verdict.claims.size(); i++) {
            Claim ban = verdict.claims.get(i);
            if (ban.allowance().role == Allowance.Role.BAN
                    && verdict.balances[i].debt() == 0
                    && hasSpent(verdict, ban)) {
                Meter meter = ban.charge().meter();
                Charge[] start = {
                    new Charge(
                            meter,
                            ban.charge().key(),
                            ban.charge().route(),
                            Charge.Kind.PLAIN,
                            meter.unit(),
                            meter.unitCapacity())
                };
                Balance[] answer =
                        store.apply(new Step(Operation.TAKE, start, Step.NO_PLACE, 0, null, Step.Hint.AT_MOST_ONCE));
                long wait = answer == null ? 0 : answer[0].debtAfter(start[0]);
                if (wait > result.denial().waitNanos()) {
                    result = new Verdict(
                            this,
                            verdict.claims,
                            verdict.balances,
                            Step.NO_PLACE,
                            Denial.by(Outcome.LIMITED, ban, wait));
                }
            }
        }
        return result;
    }

    private static boolean hasSpent(Verdict verdict, Claim ban) {
        return IntStream.range(0, verdict.claims.size()).anyMatch(i -> {
            Claim claim = verdict.claims.get(i);
            return claim.allowance().policy.equals(ban.allowance().policy)
                    && claim.who().equals(ban.who())
                    && claim.charge().excess(verdict.balances[i].debt()) > 0;
        });
    }

    private static Balance[] answered(Balance @Nullable [] answer) {
        if (answer == null) {
            throw new IllegalStateException("The cluster did not answer. Try again when it is back.");
        }
        return answer;
    }
}
