package dev.weir.internal.decide;

import dev.weir.Decision;
import dev.weir.Limit;
import dev.weir.Outcome;
import dev.weir.Usage;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Step;
import dev.weir.spi.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One decision: the claims, what the store said of each, and the outcome. */
public final class Verdict implements Decision {
    private static final Balance[] NO_BALANCES = {};

    final Decider decider;
    final List<Claim> claims;
    final Balance[] balances;
    final long place;
    private final @Nullable Denial denial;
    private @Nullable String requestId;
    private @Nullable Listing listing;
    private @Nullable Standing standing;

    Verdict(Decider decider, List<Claim> claims, Balance[] balances, long place, @Nullable Denial denial) {
        this.decider = decider;
        this.claims = claims;
        this.balances = balances;
        this.place = place;
        this.denial = denial;
    }

    /** For which nothing was charged or read. */
    static Verdict without(Decider decider, @Nullable Denial denial) {
        return new Verdict(decider, List.of(), NO_BALANCES, Step.NO_PLACE, denial);
    }

    /** The refusal of a dry run goes no further than its report. */
    Verdict unlessDryRun() {
        return denial != null && denial.policy().dryRun() ? without(decider, null) : this;
    }

    public List<Claim> claims() {
        return claims;
    }

    public Denial denial() {
        if (denial == null) {
            throw new IllegalArgumentException("This decision allows the request, so there is no refusal to send.");
        }
        return denial;
    }

    public synchronized String requestId() {
        if (requestId == null) {
            requestId = RequestIds.next(decider.calendar.clock().millis());
            if (listing != null) {
                listing.addRequestId(requestId);
            }
        }
        return requestId;
    }

    synchronized void reuseId(String incoming) {
        requestId = RequestIds.isWellFormed(incoming) ? incoming : null;
    }

    /** Before anyone else sees this refusal. Its id is made only if it is asked for, and is listed then. */
    void listIn(Listing refusals) {
        listing = refusals;
        if (requestId != null) {
            refusals.addRequestId(requestId);
        }
    }

    public Refusal refusal() {
        Denial why = denial();
        Policy policy = why.policy();
        return new Refusal(
                policy.name(),
                why.who().toString(),
                requestId(),
                why.outcome(),
                retryAfter(),
                policy.dryRun(),
                why.limit());
    }

    /** What can still be done about the charge. */
    public synchronized Standing standing() {
        if (standing == null) {
            standing = new Standing(this);
        }
        return standing;
    }

    /** Whether it holds places until the request ends. */
    public boolean holds() {
        return place != Step.NO_PLACE && denial == null;
    }

    public boolean countsFailures() {
        return holds()
                && claims.stream().anyMatch(claim -> claim.allowance().policy.countsFailures());
    }

    /** How long a charge that reserved its turn has to wait for it. */
    public long turnNanos() {
        long turn = 0;
        for (int i = 0; i < balances.length && denial == null; i++) {
            Claim claim = claims.get(i);
            turn = Math.max(
                    turn, claim.allowance().policy.dryRun() ? 0 : claim.charge().excess(balances[i].debt()));
        }
        return turn;
    }

    /** The claim at that position, as the client is told of it. */
    public Quota quota(int index) {
        Claim claim = claims.get(index);
        Charge charge = claim.charge();
        Balance balance = balances[index];
        long debt = balance.debtAfter(charge);
        long held = balance.held() + (balance.taken() && charge.kind() == Charge.Kind.HELD ? charge.amount() : 0);
        long wait = decider.waitNanos(claim, debt, held);
        boolean behindGate = denial != null
                && claims.get(0).charge().kind() == Charge.Kind.GATE
                && !balances[0].taken()
                && claims.get(0).charge().excess(balances[0].debt()) > 0;
        boolean refuses = denial != null && wait > 0 && !behindGate;
        long full =
                claim.allowance().limit.kind().isCalendar() ? decider.calendar.nanosUntilEndOf(charge.meter()) : debt;
        return new Quota(claim, refuses, refuses ? 0 : claim.unitsBeside(debt + held), wait, full);
    }

    @Override
    public Outcome outcome() {
        return denial == null ? Outcome.ALLOWED : denial.outcome();
    }

    @Override
    public long remaining() {
        return denial != null
                ? 0
                : own().mapToLong(i -> quota(i).remaining()).min().orElse(Long.MAX_VALUE);
    }

    @Override
    public List<Usage> usage() {
        Instant now = decider.calendar.clock().instant();
        return own().mapToObj(i -> usage(i, now)).toList();
    }

    @Override
    public Duration retryAfter() {
        return Duration.ofSeconds(denial == null ? 0 : Charge.seconds(denial.waitNanos()));
    }

    @Override
    public void giveBack() {
        standing().giveBack();
    }

    @Override
    public void settle(long units) {
        standing().settle(units, claim -> true);
    }

    @Override
    public void close() {
        if (holds()) {
            standing().close();
        }
    }

    @Override
    public String toString() {
        if (denial != null) {
            return outcome() + " by " + denial.policy().name()
                    + (denial.waitNanos() > 0 ? ", retry after " + retryAfter().toSeconds() + " s" : "");
        }
        return outcome() + (remaining() == Long.MAX_VALUE ? "" : ", " + remaining() + " left");
    }

    private IntStream own() {
        return IntStream.range(0, balances.length)
                .filter(i -> claims.get(i).allowance().isOwn());
    }

    private Usage usage(int index, Instant now) {
        Claim claim = claims.get(index);
        Charge charge = claim.charge();
        Meter meter = charge.meter();
        Balance balance = balances[index];
        long spent = balance.debt() + balance.held() + (balance.taken() ? charge.amount() : 0);
        Limit limit = claim.allowance().limit;
        long used = limit.quota() - claim.unitsBeside(spent) + meter.unitsIn(Math.max(spent - meter.capacity(), 0));
        Instant resetsAt = limit.kind().isCalendar()
                ? Instant.ofEpochSecond(meter.endEpochSecond())
                : now.plusNanos(meter.refills() ? spent : 0);
        return new Usage(limit, used, resetsAt);
    }
}
