package dev.weir.jaxrs.internal.pacing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
    private static final long SECOND = 1_000_000_000L;

    private final Pace pace = new Pace(0, () -> 0);

    private static List<Quota> left(long calls) {
        return List.of(new Quota(calls, Duration.ofSeconds(10), 0));
    }

    @Test
    void countsCallsThatHaveNoResponseYet() {
        long first = pace.depart(0);
        pace.depart(0);
        pace.answered(first, left(2), 0);
        assertThat(pace.waitNanos(0)).isZero();

        pace.depart(0);
        assertThat(pace.waitNanos(0)).isEqualTo(10 * SECOND);
    }

    @Test
    void anOvertakenResponseDoesNotEndAWait() {
        long slow = pace.depart(0);
        pace.answered(pace.depart(0), left(0), 0);
        pace.answered(slow, left(5), SECOND);
        assertThat(pace.waitNanos(SECOND)).isEqualTo(9 * SECOND);
    }

    @Test
    void aResponseWithoutFieldsDoesNotEndAWait() {
        pace.answered(pace.depart(0), left(0), 0);
        pace.answered(pace.depart(SECOND), List.of(), SECOND);
        assertThat(pace.waitNanos(SECOND)).isEqualTo(9 * SECOND);
    }

    @Test
    void afterAWaitOneCallGoesAheadOfTheOthers() {
        pace.answered(pace.depart(0), left(0), 0);
        long scout = pace.depart(10 * SECOND);
        assertThat(pace.waitNanos(10 * SECOND)).isEqualTo(SECOND);

        pace.answered(scout, List.of(), 10 * SECOND);
        assertThat(pace.waitNanos(10 * SECOND)).isZero();
    }

    @Test
    void jitterAddsUpToATenth() {
        Pace unlucky = new Pace(0, () -> 1);
        unlucky.answered(unlucky.depart(0), left(0), 0);
        assertThat(unlucky.waitNanos(0)).isEqualTo(11 * SECOND);
    }
}
