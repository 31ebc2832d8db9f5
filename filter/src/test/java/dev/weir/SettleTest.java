package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettleTest extends ApiTest {
    @ParameterizedTest
    @ValueSource(strings = {"100/1h", "100/month"})
    void theRealCostReplacesTheEstimateEitherWayAndAgain(String limit) {
        start(rule(limit));
        Decision decision = node().check("calls", "ann", 40);

        assertThat(LongStream.of(10, 70, 70, 0).map(units -> {
                    decision.settle(units);
                    return node().peek("calls", "ann").remaining();
                }))
                .containsExactly(90L, 30L, 30L, 100L);
    }

    @Test
    void anOverdrawnClientWaitsUntilItIsRepaid() {
        start(rule("60/1m"));

        check("ann").settle(180);

        assertThat(check("ann").retryAfter()).isEqualTo(Duration.ofSeconds(121));
        assertThat(node().peek("calls", "ann").usage().get(0).used()).isEqualTo(180);
        clock.advance(Duration.ofSeconds(121));
        assertThat(passes("ann")).isEqualTo(1);
    }

    @Test
    void aGiveBackReturnsTheSettledCostAndEndsIt() {
        start(rule("100/1h"));
        node().check("calls", "ann", 5);
        Decision decision = check("ann");

        decision.settle(50);
        decision.giveBack();
        decision.settle(70);

        assertThat(node().peek("calls", "ann").remaining()).isEqualTo(95);
    }

    @Test
    void aRefusalIsNotSettledAndNoCostOverflows() {
        start(rule("1/1d"));
        Decision passed = check("ann");

        check("ann").settle(5);
        assertThat(check("ann").retryAfter()).isEqualTo(Duration.ofDays(1));
        assertThatIllegalArgumentException().isThrownBy(() -> passed.settle(-1)).withMessageContaining("zero or more");
        passed.settle(Long.MAX_VALUE);
        clock.advance(Duration.ofSeconds(1));
        assertThat(check("ann").retryAfter().toDays()).isGreaterThan(3650);
    }
}
