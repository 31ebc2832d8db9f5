package dev.weir;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.kit.Parallel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The limiter's clock stands still, so each turn lies one interval after the one before. */
class WaitingTest extends ApiTest {
    @Test
    void aTurnThatComesTooLateIsNoRefusalAndSpendsNothing() throws InterruptedException {
        start(rule("1/1h").ban("1d"));
        assertThat(node().acquire("calls", "ann", Duration.ZERO).allowed()).isTrue();

        assertThat(node().acquire("calls", "ann", Duration.ofMinutes(59)).retryAfter())
                .isEqualTo(Duration.ofHours(1));

        assertThat(heard).isEmpty();
        clock.advance(Duration.ofHours(1));
        assertThat(passes("ann")).isEqualTo(1);
    }

    @Test
    void aCallerSleepsUntilItsTurn() throws InterruptedException {
        start(rule("10/1s"));
        passes("ann");

        long start = System.nanoTime();
        assertThat(node().acquire("calls", "ann", ofMillis(100)).allowed()).isTrue();

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(ofMillis(100));
        assertThat(node().acquire("calls", "ann", ofMillis(199)).allowed()).isFalse();
    }

    @Test
    void turnsAreGivenInTheOrderOfTheCalls() {
        start(rule("20/1s"));
        passes("ann");

        List<CompletableFuture<Decision>> turns = IntStream.range(0, 6)
                .mapToObj(i ->
                        nodes.get(0).acquireAsync("calls", "ann", ofMillis(200)).toCompletableFuture())
                .toList();

        assertThat(Parallel.join(turns))
                .map(turn -> turn.allowed() ? turn.usage().get(0).used() : 0)
                .containsExactly(21L, 22L, 23L, 24L, 0L, 0L);
    }

    @Test
    void aTurnCountsUnderTheOtherLimitsWhenItComes() {
        start(rule("1/10s, 2/1h"));
        node().check("calls", "ann");
        clock.advance(ofSeconds(10));
        node().check("calls", "ann");

        CompletableFuture<Decision> turn =
                node().acquireAsync("calls", "ann", Duration.ofHours(1)).toCompletableFuture();
        await().until(() -> node().peek("calls", "ann").usage().get(1).used() > 2
                || node().peek("calls", "ann").retryAfter().toMinutes() > 30);

        assertThat(turn).isNotDone();
        assertThat(node().peek("calls", "ann").usage().get(0).resetsAt())
                .isEqualTo(clock.instant().plusSeconds(1800));
        nodes.forEach(RateLimiter::close);
        assertThat(turn).isCompletedExceptionally();
    }

    @Test
    void anInterruptedOrCancelledWaitGivesItsTurnBack() {
        start(rule("1/1h"));
        check("ann");

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> node().acquire("calls", "ann", Duration.ofHours(1)))
                .isInstanceOf(InterruptedException.class);
        assertThat(node().peek("calls", "ann").retryAfter()).isEqualTo(Duration.ofHours(1));

        CompletableFuture<Decision> turn =
                node().acquireAsync("calls", "ann", Duration.ofHours(1)).toCompletableFuture();
        await().until(() -> node().peek("calls", "ann").retryAfter().toHours() == 2);
        turn.cancel(false);
        await().until(() -> node().peek("calls", "ann").retryAfter().toHours() == 1);
    }
}
