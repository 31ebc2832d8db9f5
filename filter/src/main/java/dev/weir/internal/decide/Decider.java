package dev.weir.internal.decide;

import dev.weir.Outcome;
import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Store;
import dev.weir.spi.RefusalListener;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Takes all of a verdict's claims or none.
 *
 * <p>Claims in one shard form a step, which is atomic. Steps are taken in order, and if one is refused the earlier ones
 * are given back before the answer. A request that overlaps such a give-back may be refused; none is over-admitted.
 */
public final class Decider {
    private static final long RETRY_UNAVAILABLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    final Store store;
    final InstantSource clock;
    private final boolean rejectUnanswered;
    private final Reporter reporter;

    public Decider(Store store, InstantSource clock, OnFailure onFailure, List<RefusalListener> listeners) {
        this.store = store;
        this.clock = clock;
        this.rejectUnanswered = onFailure == OnFailure.REJECT;
        this.reporter = new Reporter(listeners);
    }

    public Verdict open(List<Verdict> earlier) {
        return new Verdict(this, earlier);
    }

    /** Charges the claims that have no answer yet, then counts and reports the outcome. */
    public Verdict decide(Verdict verdict) {
        take(verdict);
        reporter.report(verdict);
        if (!verdict.allowed() && verdict.denial().policy.dryRun()) {
            verdict.overrule();
        }
        return verdict;
    }

    public Verdict peek(Verdict verdict) {
        applyToEachStep(Operation.PEEK, verdict);
        judge(verdict);
        return verdict;
    }

    public void reset(Verdict verdict) {
        applyToEachStep(Operation.RESET, verdict);
    }

    public void resetAll() {
        requireAnswer(store.clear());
    }

    /** Charges the gate alone, so that what it protects runs only if it passes. */
    boolean passGate(Verdict verdict) {
        Claim gate = verdict.first;
        if (gate != null && gate.gate && !gate.answered) {
            long deadline = store.deadline();
            gate.answered = store.apply(Operation.TAKE, gate, deadline);
            verdict.waitedNanos = store.deadline() - deadline;
            if (gate.refused()) {
                verdict.refuse(Outcome.LIMITED, gate.allowance.policy, gate.who, gate.nextWaitNanos());
            } else if (!gate.answered && rejectUnanswered) {
                verdict.refuse(Outcome.UNAVAILABLE, gate.allowance.policy, gate.who, RETRY_UNAVAILABLE_NANOS);
            }
        }
        return verdict.allowed();
    }

    void giveBack(Verdict verdict, Predicate<Claim> chosen) {
        giveBack(verdict, chosen, store.deadline());
    }

    private void take(Verdict verdict) {
        Claim first = verdict.first;
        if (first == null || !verdict.allowed()) {
            return;
        }
        long deadline = store.deadline() - verdict.waitedNanos;
        boolean refused = Steps.form(first) > 1 && recallLaterRefusals(first);
        for (Claim step = first; step != null; step = step.following) {
            if (!step.leadsStep || step.answered || (refused && !Steps.matters(step, first))) {
                continue;
            }
            if (store.apply(refused ? Operation.TAKE_GATE : Operation.TAKE, step, deadline)) {
                refused |= Steps.markAnswered(step);
                if (step.gate && step.refused()) {
                    break;
                }
            } else if (rejectUnanswered && !refused) {
                verdict.refuse(Outcome.UNAVAILABLE, step.allowance.policy, step.who, RETRY_UNAVAILABLE_NANOS);
                giveBack(verdict, claim -> true, deadline);
                return;
            }
        }
        if (refused) {
            giveBack(verdict, claim -> true, deadline);
            ban(verdict, deadline);
            judge(verdict);
        }
    }

    /** Spares taking the first steps only to give them back. */
    private boolean recallLaterRefusals(Claim first) {
        boolean refused = false;
        for (Claim step = first.following; step != null; step = step.following) {
            if (step.leadsStep && store.recallRefusal(step)) {
                refused |= Steps.markAnswered(step);
            }
        }
        return refused;
    }

    private static void judge(Verdict verdict) {
        Claim longest = Steps.longestWait(verdict.first);
        if (longest != null) {
            verdict.refuse(
                    Outcome.LIMITED, longest.allowance.policy, longest.who, longest.waitNanos(longest.debtNanos));
        }
    }

    /** Starts the ban of each rule whose own limit refused a client that is not banned yet. */
    private void ban(Verdict verdict, long deadline) {
        for (Claim ban = verdict.first; ban != null; ban = ban.following) {
            if (ban.allowance.role == Allowance.Role.BAN && ban.answered && !ban.refused() && hitLimit(verdict, ban)) {
                Claim start = Claim.unit(ban.allowance, ban.key, ban.who);
                start.shard = ban.shard;
                if (store.apply(Operation.TAKE, start, deadline)) {
                    ban.debtNanos = start.debtAfterNanos();
                }
            }
        }
    }

    private static boolean hitLimit(Verdict verdict, Claim ban) {
        for (Claim claim = verdict.first; claim != null; claim = claim.following) {
            if (claim.allowance.policy.equals(ban.allowance.policy) && claim.key == ban.key && claim.refused()) {
                return true;
            }
        }
        return false;
    }

    /** Works on copies, since whoever holds the verdict may still read its claims. */
    private void giveBack(Verdict verdict, Predicate<Claim> chosen, long deadline) {
        for (Claim step = verdict.first; step != null; step = step.following) {
            Charge refunds = null;
            synchronized (verdict) {
                for (Claim claim = step; claim != null && step.leadsStep; claim = (Claim) claim.next) {
                    if (claim.taken && !claim.gate && !claim.givenBack && claim.amountNanos > 0 && chosen.test(claim)) {
                        claim.givenBack = true;
                        refunds = claim.receipt(refunds);
                    }
                }
            }
            if (refunds != null) {
                store.apply(Operation.GIVE_BACK, refunds, deadline);
            }
        }
    }

    private void applyToEachStep(Operation operation, Verdict verdict) {
        if (verdict.first == null || !verdict.allowed()) {
            return;
        }
        Steps.form(verdict.first);
        for (Claim step = verdict.first; step != null; step = step.following) {
            if (step.leadsStep) {
                requireAnswer(store.apply(operation, step, store.deadline()));
                Steps.markAnswered(step);
            }
        }
    }

    private static void requireAnswer(boolean answered) {
        if (!answered) {
            throw new IllegalStateException("The cluster did not answer. Try again when it is back.");
        }
    }
}
