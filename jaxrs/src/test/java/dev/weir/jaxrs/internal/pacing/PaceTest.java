package dev.weir.jaxrs.internal.pacing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jaxrs.internal.pacing.Quota.Policy;
import dev.weir.jaxrs.internal.pacing.Quota.Pricing;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
    private static final long SECOND = 1_000_000_000L;

    private final Pace pace = new Pace(0, () -> 0);

    private static List<Quota> left(long calls) {
        return List.of(new Quota(new Policy("a", 3, Duration.ZERO, Pricing.STATED), calls, Duration.ofSeconds(10), 1));
    }

    @Test
    void countsCallsThatHaveNoResponseYet() {
        Pace.Call first = pace.depart(0, 0);
        pace.depart(0, 0);
        pace.answered(first, left(2), 0);
        assertThat(pace.waitNanos(0, 0)).isZero();

        pace.depart(0, 0);
        assertThat(pace.waitNanos(0, 0)).isEqualTo(10 * SECOND);
    }

    @Test
    void anOvertakenResponseDoesNotEndAWait() {
        Pace.Call slow = pace.depart(0, 0);
        pace.answered(pace.depart(0, 0), left(0), 0);
        pace.answered(slow, left(5), SECOND);
        assertThat(pace.waitNanos(0, SECOND)).isEqualTo(9 * SECOND);
    }

    @Test
    void aResponseWithoutFieldsDoesNotEndAWait() {
        pace.answered(pace.depart(0, 0), left(0), 0);
        pace.answered(pace.depart(0, SECOND), List.of(), SECOND);
        assertThat(pace.waitNanos(0, SECOND)).isEqualTo(9 * SECOND);
    }

    @Test
    void afterAWaitOneCallGoesAheadOfTheOthers() {
        pace.answered(pace.depart(0, 0), left(0), 0);
        Pace.Call scout = pace.depart(0, 10 * SECOND);
        assertThat(pace.waitNanos(0, 10 * SECOND)).isEqualTo(SECOND);

        pace.answered(scout, List.of(), 10 * SECOND);
        assertThat(pace.waitNanos(0, 10 * SECOND)).isZero();
    }

    @Test
    void jitterAddsUpToATenth() {
        Pace unlucky = new Pace(0, () -> 1);
        unlucky.answered(unlucky.depart(0, 0), left(0), 0);
        assertThat(unlucky.waitNanos(0, 0)).isBetween(11 * SECOND, 11 * SECOND + 1);
    }

    @Test
    void aBodyWaitsUntilItsBytesFitAndThoseOnTheirWayCount() {
        Policy bytes = new Policy("a", 1000, Duration.ofSeconds(100), Pricing.BY_BODY);
        Pace.Call first = pace.depart(100, 0);
        pace.depart(500, 0);
        pace.answered(first, List.of(new Quota(bytes, 900, Duration.ofSeconds(10), 1)), 0);

        assertThat(pace.waitNanos(100, 0)).isZero();
        assertThat(pace.waitNanos(700, 0)).isEqualTo(30 * SECOND);
        assertThat(pace.waitNanos(1001, 0)).isZero();
    }

    /** The server has 100 units a minute, refills smoothly and does not state the cost. */
    @ParameterizedTest
    @CsvSource({"1, 0", "1, 20", "7, 20", "25, 0", "25, 20", "25, 900", "40, 20", "50, 20"})
    void learnsACostAndThenKeepsNearTheLimitWithoutARefusal(int cost, long roundTripMillis) {
        Policy policy = new Policy("a", 100, Duration.ofMinutes(1), Pricing.UNSTATED);
        long unitNanos = 60 * SECOND / 100;
        long now = 0;
        long fullAt = 0;
        for (int i = 0; i < 400; i++) {
            now += pace.waitNanos(0, now);
            Pace.Call call = pace.depart(0, now);
            fullAt = Math.max(fullAt, now) + cost * unitNanos;
            long creditNanos = 60 * SECOND - (fullAt - now);
            assertThat(creditNanos).as("what call %d leaves", i).isNotNegative();

            long remaining = creditNanos / unitNanos;
            long windowNanos = remaining > 0 ? remaining * unitNanos : unitNanos - creditNanos;
            Duration window = Duration.ofSeconds((windowNanos + SECOND - 1) / SECOND);
            now += roundTripMillis * 1_000_000;
            pace.answered(call, List.of(new Quota(policy, remaining, window, 1)), now);
        }

        assertThat(now).isLessThan(400L * cost * unitNanos * 11 / 10);
    }

    @Test
    void oneCostlyCallDoesNotSlowTheCheapOnesThatFollow() {
        Policy policy = new Policy("a", 100, Duration.ofHours(1), Pricing.UNSTATED);
        for (long remaining : new long[] {99, 39, 38}) {
            pace.answered(pace.depart(0, 0), List.of(new Quota(policy, remaining, Duration.ofMinutes(20), 1)), 0);
        }

        assertThat(pace.waitNanos(0, 0)).isZero();
    }
}
