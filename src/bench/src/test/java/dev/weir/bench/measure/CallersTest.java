package dev.weir.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CallersTest {
    @Test
    void anOpenLoopKeepsItsRateAndChargesASlowSideForItsQueue() {
        AtomicInteger calls = new AtomicInteger();
        Gate oneAtATime = client -> {
            synchronized (calls) {
                calls.incrementAndGet();
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
                return true;
            }
        };

        Sample sample = new Callers().arrivals(List.of(oneAtATime), Crowd.uniform(1), 10_000, 100);

        assertThat(calls).hasValueBetween(900, 1_100);
        // Call n ends no sooner than n ms after the first was due, and was itself due within 100 ms.
        assertThat(sample.latency().meanNanos()).isGreaterThan(350e6);
    }
}
