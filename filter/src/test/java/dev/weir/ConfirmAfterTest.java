package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.testing.Stores;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConfirmAfterTest extends ApiTest {
    @Test
    void whatPassedUnaskedIsChargedSoonAndCanBeSettled() {
        start(rule("1000/1h").confirmAfter());

        IntStream.range(0, 20).forEach(i -> check("ann"));
        check("ann").giveBack();
        check("ann").settle(30);

        await().until(() -> node().peek("calls", "ann").remaining() == 950);
    }

    @Test
    void eachNodeAddsAtMostATenthAndThatIsRepaid() {
        start(rule("1000/1h").confirmAfter());

        long admitted = admittedAmong(3000, i -> check("ann"));

        assertThat(admitted).isBetween(1000L, store == Stores.CLUSTER ? 1200L : 1000L);
        await().until(() -> node().peek("calls", "ann").usage().get(0).used() == admitted);
    }

    @Test
    void aCleanStopConfirmsWhatIsLeft() {
        start(rule("1000/1h").confirmAfter());
        IntStream.range(0, 50).forEach(i -> nodes.get(nodes.size() - 1).check("calls", "ann"));

        nodes.stream().skip(1).forEach(RateLimiter::close);

        assertThat(nodes.get(0).peek("calls", "ann").remaining()).isEqualTo(950);
    }
}
