package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The in-process store below, at and past its cap. */
class MemoryCapTest {
    private static final int CAP = 100_000;

    private final ManualClock clock = new ManualClock();

    @Test
    void belowTheCapNobodyIsForgotten() {
        try (RateLimiter limiter = limiter(CAP)) {
            assertThat(admitted(limiter, "day", CAP)).isEqualTo(CAP);
            assertThat(admitted(limiter, "day", CAP)).isZero();
        }
    }

    @Test
    void aOneDaySprayFreesNobodyWhoIsBlockedForAMinute() {
        try (RateLimiter limiter = limiter(CAP)) {
            admitted(limiter, "minute", 1000);
            admitted(limiter, "minute", 1000);
            clock.advance(Duration.ofSeconds(20));

            admitted(limiter, "day", 10 * CAP);

            assertThat(admitted(limiter, "minute", 1000)).isZero();
            assertThat(admitted(limiter, "day", 10 * CAP)).as("forgotten").isGreaterThan(8 * CAP);
        }
    }

    @Test
    void onTheSprayedLimitTheLeastSpentGoFirst() {
        try (RateLimiter limiter = limiter(CAP)) {
            admitted(limiter, "minute", 1000);
            admitted(limiter, "minute", 1000);

            assertThat(admitted(limiter, "minute", 10 * CAP)).isEqualTo(10 * CAP - 1000);

            assertThat(admitted(limiter, "minute", 1000)).isZero();
        }
    }

    @Test
    void aLimitThatBeginsAfterASprayStillCounts() {
        try (RateLimiter limiter = limiter(CAP)) {
            admitted(limiter, "day", 10 * CAP);

            admitted(limiter, "minute", 5000);
            admitted(limiter, "minute", 5000);

            assertThat(admitted(limiter, "minute", 5000)).isZero();
        }
    }

    @Test
    void tenMillionBucketsTakeAtMost48BytesEach() {
        int buckets = 10_000_000;
        try (RateLimiter limiter = limiter(buckets)) {
            long before = liveBytes();
            assertThat(admitted(limiter, "day", buckets)).isEqualTo(buckets);

            assertThat((liveBytes() - before) / buckets).isBetween(16L, 48L);
            assertThat(admitted(limiter, "day", buckets / 10)).isZero();
        }
    }

    private RateLimiter limiter(int cap) {
        return RateLimiter.builder()
                .clock(clock)
                .set("ratelimit.store.max-buckets", "" + cap)
                .rule(Rule.named("day").limit("1/1d"))
                .rule(Rule.named("minute").limit("2/1m"))
                .build();
    }

    /** One request from each of that many clients. */
    private static long admitted(RateLimiter limiter, String rule, int clients) {
        return IntStream.range(0, clients)
                .filter(i -> limiter.check(rule, "client-" + i).allowed())
                .count();
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
