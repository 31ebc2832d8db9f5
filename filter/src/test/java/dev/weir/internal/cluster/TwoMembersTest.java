package dev.weir.internal.cluster;

import static dev.weir.internal.cluster.Loopback.RULE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Outcome;
import dev.weir.RateLimiter;
import org.junit.jupiter.api.Test;

class TwoMembersTest {
    private static final int KEYS = 40;

    @Test
    void shareOneCountThatOutlivesTheFirstMember() {
        int[] ports = {Loopback.freePort(), Loopback.freePort()};
        RateLimiter second;
        try (RateLimiter first = Loopback.member(ports[0], ports).build()) {
            expectRemaining(first, 2);
            second = Loopback.member(ports[1], ports).build();
            expectRemaining(second, 1);
            expectRemaining(first, 0);
        }
        try (second) {
            for (int key = 0; key < KEYS; key++) {
                assertThat(second.check(RULE, "key" + key).outcome()).isEqualTo(Outcome.LIMITED);
            }
        }
    }

    private static void expectRemaining(RateLimiter limiter, long remaining) {
        for (int key = 0; key < KEYS; key++) {
            assertThat(limiter.check(RULE, "key" + key))
                    .extracting(decision -> decision.outcome(), decision -> decision.remaining())
                    .containsExactly(Outcome.ALLOWED, remaining);
        }
    }
}
