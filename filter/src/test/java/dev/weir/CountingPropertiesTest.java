package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** What has to hold for any limit and any timing. */
class CountingPropertiesTest {
    @Property(seed = "1", tries = 200)
    void theAdvertisedWaitIsNeitherEarlyNorLate(
            @ForAll @IntRange(min = 1, max = 300) int quota,
            @ForAll @IntRange(min = 1, max = 90_000) int seconds,
            @ForAll @LongRange(max = 5_000_000_000L) long pauseNanos) {
        ManualClock clock = new ManualClock();
        try (RateLimiter limiter = limiter(quota, seconds, clock)) {
            drain(limiter);
            clock.advance(Duration.ofNanos(pauseNanos));
            drain(limiter);
            Duration wait = limiter.check("r", "k").retryAfter();

            clock.advance(wait.minusSeconds(1));
            assertThat(limiter.check("r", "k").allowed()).isFalse();
            clock.advance(Duration.ofSeconds(1));
            assertThat(limiter.check("r", "k").allowed()).isTrue();
        }
    }

    /** Above the square root of the window's nanoseconds, rounding the interval could add up to whole units. */
    @Property(seed = "2", tries = 20)
    void aBurstIsTheQuotaAlsoWhenItIsLarge(@ForAll @IntRange(min = 30_000, max = 400_000) int quota) {
        try (RateLimiter limiter = limiter(quota, 1, new ManualClock())) {
            assertThat(drain(limiter)).isEqualTo(quota);
        }
    }

    @Property(seed = "3", tries = 200)
    void costsThatAddUpToTheQuotaPassAndOneMoreUnitDoesNot(
            @ForAll @LongRange(min = 100, max = 100_000_000_000L) long quota, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        try (RateLimiter limiter = limiter(quota, 86_400, new ManualClock())) {
            for (long left = quota; left > 0; ) {
                long cost = random.nextLong(left) + 1;
                assertThat(limiter.check("r", "k", cost).allowed()).isTrue();
                left -= cost;
            }
            assertThat(limiter.check("r", "k", 1).allowed()).isFalse();
        }
    }

    /** The requests that are never given back must be a history that the limit allows by itself. */
    @Property(seed = "4", tries = 300)
    void giveBacksInAnyOrderNeverAddAllowance(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ManualClock clock = new ManualClock();
        List<Decision> out = new ArrayList<>();
        try (RateLimiter limiter = limiter(5, 10, clock);
                RateLimiter keptAlone = limiter(5, 10, clock)) {
            for (int i = 0; i < 200; i++) {
                clock.advance(Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(1500)));
                if (!out.isEmpty() && random.nextInt(3) == 0) {
                    out.remove(random.nextInt(out.size())).giveBack();
                }
                Decision decision = limiter.check("r", "k");
                if (decision.allowed() && random.nextBoolean()) {
                    out.add(decision);
                } else if (decision.allowed()) {
                    assertThat(keptAlone.check("r", "k").allowed()).isTrue();
                }
            }
        }
    }

    private static RateLimiter limiter(long quota, int seconds, ManualClock clock) {
        return RateLimiter.builder()
                .set("ratelimit.jmx", "false")
                .clock(clock)
                .rule(Rule.named("r").limit(quota + "/" + seconds + "s"))
                .build();
    }

    private static long drain(RateLimiter limiter) {
        long passed = 0;
        while (passed < 1_000_000 && limiter.check("r", "k").allowed()) {
            passed++;
        }
        return passed;
    }
}
