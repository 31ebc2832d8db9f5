package dev.weir.internal.cluster;

import static dev.weir.internal.cluster.Replicas.unit;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RecentRefusalsTest {
    private static final Meter DAILY = Meter.named("daily", 1, Duration.ofDays(1));
    private static final Meter BRIEF = Meter.named("brief", 1, Duration.ofSeconds(2));

    private final AtomicLong clock = new AtomicLong();
    private final RecentRefusals refusals = new RecentRefusals(clock::get);

    @Test
    void repeatsARefusalWithItsWaitForLessThanASecond() {
        refusals.remember(spent(unit(1)), 0);

        clock.set(MILLISECONDS.toNanos(500));
        Charge again = unit(1);
        assertThat(refusals.recall(again)).isTrue();
        assertThat(again.waitNanos(again.debtNanos)).isEqualTo(MILLISECONDS.toNanos(11_500));
        assertThat(refusals.recall(unit(2))).isFalse();

        clock.set(SECONDS.toNanos(1));
        assertThat(refusals.recall(unit(1))).isFalse();
    }

    @Test
    void asksAgainAsSoonAsAUnitMayBeDue() {
        Charge nearlyDue = unit(1);
        nearlyDue.debtNanos = MILLISECONDS.toNanos(48_100);
        clock.set(MILLISECONDS.toNanos(30));
        refusals.remember(nearlyDue, 0);

        clock.set(MILLISECONDS.toNanos(100) - 1);
        assertThat(refusals.recall(unit(1))).isTrue();
        clock.incrementAndGet();
        assertThat(refusals.recall(unit(1))).isFalse();
    }

    @Test
    void neverRepeatsWhatAGiveBackCouldUndo() {
        Charge refundable = spent(unit(1));
        refundable.refundable = true;
        refusals.remember(refundable, 0);

        assertThat(refusals.recall(unit(1))).isFalse();
    }

    @Test
    void asksWhenAnotherBucketOfTheStepCouldMakeTheWaitLonger() {
        refusals.remember(step(spent(unit(1)), charge(DAILY, 2)), 0);

        Charge shared = unit(1);
        assertThat(refusals.recall(step(shared, charge(DAILY, 3)))).isFalse();
        assertThat(shared.debtNanos).isZero();
        assertThat(refusals.recall(step(unit(1), charge(DAILY, 2)))).isFalse();
        assertThat(refusals.recall(step(unit(1), charge(BRIEF, 3)))).isTrue();
    }

    @Test
    void repeatsARefusalThatKeepsTheOtherBucketFromBeingCharged() {
        Charge heldBack = new Charge(DAILY, 1, DAILY.intervalNanos(), DAILY.unitCapacityNanos()) {
            @Override
            public boolean isHeldBackBy(Charge other) {
                return true;
            }
        };
        refusals.remember(step(spent(unit(1)), charge(DAILY, 1)), 0);

        assertThat(refusals.recall(step(unit(1), heldBack))).isTrue();
    }

    @Test
    void aGateWithRoomHasToBeCharged() {
        Charge gate = charge(BRIEF, 1);
        gate.gate = true;
        refusals.remember(spent(unit(1)), 0);

        assertThat(refusals.recall(step(gate, unit(1)))).isFalse();
    }

    private static Charge charge(Meter meter, long key) {
        return new Charge(meter, key, meter.intervalNanos(), meter.unitCapacityNanos());
    }

    private static Charge spent(Charge charge) {
        charge.debtNanos = charge.meter.windowNanos();
        return charge;
    }

    private static Charge step(Charge first, Charge second) {
        first.next = second;
        return first;
    }
}
