package dev.weir.internal.share;

import static dev.weir.internal.share.Replicas.unit;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RecentRefusalsTest {
    private static final long SPENT = Replicas.FIVE_A_MINUTE.window();
    private static final Step ONE = Step.of(Operation.TAKE, unit(1));
    private static final Charge DAILY = unit(Meter.named("daily", 1, Duration.ofDays(1)), 1, Charge.Kind.PLAIN);
    private static final Meter BRIEF = Meter.named("brief", 1, Duration.ofSeconds(2));

    private final AtomicLong clock = new AtomicLong();
    private final RecentRefusals refusals = new RecentRefusals(clock::get);

    @Test
    void repeatsARefusalWithItsWaitForLessThanASecond() {
        refuse(ONE, SPENT);

        clock.set(MILLISECONDS.toNanos(500));
        assertThat(unit(1).excess(refusals.recall(ONE)[0].debt())).isEqualTo(MILLISECONDS.toNanos(11_500));
        assertThat(refusals.recall(Step.of(Operation.TAKE, unit(2)))).isNull();
        clock.set(MILLISECONDS.toNanos(1000));
        assertThat(refusals.recall(ONE)).isNull();
    }

    @Test
    void asksAgainAsSoonAsAUnitMayBeDue() {
        refusals.remembering(ONE, () -> {
            clock.set(MILLISECONDS.toNanos(30));
            return answer(false, MILLISECONDS.toNanos(48_100));
        });

        clock.set(MILLISECONDS.toNanos(100) - 1);
        assertThat(refusals.recall(ONE)).isNotNull();
        clock.incrementAndGet();
        assertThat(refusals.recall(ONE)).isNull();
    }

    @Test
    void doesNotRepeatWhatAGiveBackCouldUndoUntilThoseHaveStopped() {
        refusals.remembering(ONE, () -> answer(true, SPENT));

        assertThat(refusals.recall(ONE)).isNull();
        assertThat(refuse(ONE, SPENT)).isNull();
        clock.set(Balance.REFUNDING_NANOS);
        assertThat(refuse(ONE, SPENT)).isNotNull();
    }

    @Test
    void forgetsARefusalThatWasOnItsWayDuringAReset() {
        refusals.remembering(ONE, () -> {
            refusals.clear();
            return answer(false, SPENT);
        });

        assertThat(refusals.recall(ONE)).isNull();
    }

    @Test
    void asksWhenAnotherBucketOfTheStepCouldMakeTheWaitLonger() {
        Charge[] both = {unit(1), DAILY};

        assertThat(refuse(Step.of(Operation.TAKE, both), SPENT, 0)).isNull();
        assertThat(refuse(Step.of(Operation.TAKE, unit(1), unit(BRIEF, 3, Charge.Kind.PLAIN)), SPENT, 0))
                .isNotNull();
        assertThat(refuse(new Step(Operation.TAKE, both, Step.NO_PLACE, 0, null, Step.Hint.ONE_CLIENT), SPENT, 0))
                .isNotNull();
    }

    @Test
    void aGateWithRoomHasToBeCharged() {
        Step gated = Step.of(Operation.TAKE, unit(BRIEF, 1, Charge.Kind.GATE), unit(1));

        assertThat(refuse(gated, 0, SPENT)).isNull();
        assertThat(refuse(gated, BRIEF.window(), 0)).isNotNull();
    }

    @Test
    void aRefusalThatWouldStartABanIsNotRepeated() {
        Charge[] withBan = {unit(1), new Charge(DAILY.meter(), 1, 1, Charge.Kind.PLAIN, 0, 0)};
        Step step = new Step(Operation.TAKE, withBan, Step.NO_PLACE, 0, null, Step.Hint.ONE_CLIENT);

        assertThat(refuse(step, SPENT, 0)).isNull();
        assertThat(refuse(step, SPENT, SPENT)).isNotNull();
    }

    /** Returns what is then recalled. */
    private Balance[] refuse(Step step, long... debts) {
        refusals.remembering(step, () -> answer(false, debts));
        return refusals.recall(step);
    }

    private static Balance[] answer(boolean refunding, long... debts) {
        return Arrays.stream(debts)
                .mapToObj(debt -> new Balance(0, debt, 0, Balance.State.READ, refunding, Balance.Source.STORE))
                .toArray(Balance[]::new);
    }
}
