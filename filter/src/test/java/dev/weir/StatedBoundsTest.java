package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where the guarantees allow for some inexactness, it stays within what they state. */
class StatedBoundsTest {
    /** A unit is due every 1,000.99 ns, which is the worst rounding near a million a second. */
    @Test
    void roundingRefillsAMillionASecondAtMostAThousandthFast() {
        ManualClock clock = new ManualClock();
        try (RateLimiter limiter = RateLimiter.builder()
                .clock(clock)
                .rule(Rule.named("calls").limit("999001/1s"))
                .build()) {
            assertThat(drain(limiter)).isEqualTo(999_001);

            clock.advance(Duration.ofMillis(500));

            assertThat(drain(limiter)).isBetween(499_500L, 500_000L);
        }
    }

    @Test
    void eachNodeGoesByItsOwnCalendar() {
        ManualClock behind = new ManualClock();
        ManualClock ahead = new ManualClock();
        behind.set(Instant.parse("2030-01-31T23:59:59Z"));
        ahead.set(Instant.parse("2030-02-01T00:00:01Z"));
        Iterator<ManualClock> clocks = List.of(behind, ahead).iterator();
        List<RateLimiter> nodes = Stores.CLUSTER.start(() -> RateLimiter.builder()
                .clock(clocks.next())
                .set("ratelimit.store.database", "none")
                .rule(Rule.named("calls").limit("1/month")));
        try {
            assertThat(List.of(0, 0, 1, 1, 0))
                    .map(node -> nodes.get(node).check("calls", "k").allowed())
                    .containsExactly(true, false, true, false, false);
        } finally {
            nodes.forEach(RateLimiter::close);
        }
    }

    @Test
    void evictionBeginsWithinATenthAboveTheDefaultCap() {
        int clients = 2_200_001;
        try (RateLimiter limiter = RateLimiter.builder()
                .clock(new ManualClock())
                .rule(Rule.named("calls").limit("1/1d"))
                .build()) {
            IntStream.range(0, clients).forEach(i -> limiter.check("calls", "k" + i));

            assertThat(IntStream.range(0, clients)
                            .filter(i -> !limiter.peek("calls", "k" + i).allowed())
                            .count())
                    .isBetween(2_000_000L, 2_200_000L);
        }
    }

    private static long drain(RateLimiter limiter) {
        long passed = 0;
        while (limiter.check("calls", "k").allowed()) {
            passed++;
        }
        return passed;
    }
}
