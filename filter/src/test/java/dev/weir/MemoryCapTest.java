package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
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
    void aLaterSprayFreesNobodyOfTheLargestLimit() {
        try (RateLimiter limiter = limiter(CAP)) {
            admitted(limiter, "day", CAP * 6 / 10);
            clock.advance(Duration.ofHours(3));

            admitted(limiter, "other", 10 * CAP);

            assertThat(admitted(limiter, "day", CAP * 6 / 10)).isZero();
        }
    }

    @Test
    void aSprayOnOtherFormsWithTheSameNumbersFreesNobodyWhoWasBlockedBefore() {
        try (RateLimiter limiter = builder(CAP)
                .set("ratelimit.forms.default", "custom 1/1d cap 10000/1m")
                .build()) {
            IntFunction<String> address = i -> "10." + (i >> 16) + "." + (i >> 8 & 255) + "." + (i & 255);
            IntStream.range(0, 5000).forEach(i -> limiter.checkForm("raffle", address.apply(i)));
            clock.advance(Duration.ofSeconds(30));

            for (int i = 0; i < 4 * CAP; i++) {
                clock.advance(Duration.ofNanos(20_000));
                limiter.checkForm("other-" + i, address.apply(i));
            }

            assertThat(IntStream.range(0, 5000)
                            .filter(i -> limiter.checkForm("raffle", address.apply(i))
                                    .allowed()))
                    .isEmpty();
        }
    }

    @Test
    void tenThousandPlansTakeNoMoreMemoryThanOneAndStayApart() {
        AtomicInteger upgrade = new AtomicInteger();
        Resolver plans = new Resolver() {
            @Override
            public String name() {
                return "plans";
            }

            @Override
            public Optional<String> identify(ClientRequest request) {
                return Optional.empty();
            }

            @Override
            public List<Limit> limits(String identity) {
                return List.of(new Limit(
                        1000 + Math.floorMod(identity.hashCode(), 10_000) + upgrade.get(), Duration.ofDays(1)));
            }
        };
        try (RateLimiter limiter = builder(2_000_000)
                .resolver(plans)
                .rule(Rule.named("plan").limit("1/1d").key("resolver:plans"))
                .build()) {
            long before = liveBytes();
            admitted(limiter, "plan", 100_000);

            assertThat((liveBytes() - before) / 100_000).isLessThanOrEqualTo(48);
            assertThat(limiter.peek("plan", "client-1").found()).isTrue();
            upgrade.set(1);
            assertThat(limiter.peek("plan", "client-1").found()).isFalse();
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
        return builder(cap).build();
    }

    private RateLimiterBuilder builder(int cap) {
        return RateLimiter.builder()
                .clock(clock)
                .set("ratelimit.store.max-buckets", "" + cap)
                .rule(Rule.named("day").limit("1/1d"))
                .rule(Rule.named("minute").limit("2/1m"))
                .rule(Rule.named("other").limit("1/1h"));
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
