package dev.weir.internal.cluster;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * However calls fall into batches, each runs once, and its caller wakes with its own answer. Lincheck runs this on real
 * threads, since its model checker takes a timed wait for a spin. It makes an instance for each run and never disposes
 * of one, so they share the sender, each with a bucket of its own. Every batch is run twice, as after a failover.
 */
public class SenderLincheckIT {
    private static final Meter FOUR = Meter.named("four", 4, Duration.ofMinutes(1));

    /** A lost wake-up then shows as a hang. */
    private static final long TIMEOUT_NANOS = TimeUnit.HOURS.toNanos(1);

    private static final AtomicLong KEYS = new AtomicLong();
    private static Sender sender;

    private final long key = KEYS.incrementAndGet();

    @BeforeAll
    static void start() {
        SharedShard shared = new SharedShard();
        shared.shardCount = 1;
        shared.follow(() -> 0);
        Map.Entry<Integer, SharedShard> entry = new AbstractMap.SimpleEntry<>(0, shared);
        sender = new Sender(
                "sender",
                new Sender.Terms(1, 1_000_000, TIMEOUT_NANOS),
                batch -> {
                    new BatchProcessor(batch).process(entry);
                    return new BatchProcessor(batch).process(entry);
                },
                new Outages(OnFailure.LOCAL));
        sender.start();
    }

    @AfterAll
    static void stop() {
        sender.stop();
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long take() {
        return unitsSpentBefore(Operation.TAKE);
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long peek() {
        return unitsSpentBefore(Operation.PEEK);
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public boolean giveBack() {
        return sender.callEventually(Wire.step(Operation.GIVE_BACK, unit()), System.nanoTime() + TIMEOUT_NANOS);
    }

    @Test
    void stress() {
        new StressOptions()
                .iterations(15)
                .invocationsPerIteration(300)
                .threads(3)
                .actorsPerThread(3)
                .actorsBefore(0)
                .actorsAfter(1)
                .sequentialSpecification(Bucket.class)
                .check(SenderLincheckIT.class);
    }

    private long unitsSpentBefore(Operation operation) {
        Charge charge = unit();
        Wire.readAnswer(sender.call(Wire.step(operation, charge), System.nanoTime() + TIMEOUT_NANOS), charge);
        return FOUR.unitsIn(charge.debtNanos);
    }

    private Charge unit() {
        return new Charge(FOUR, key, FOUR.intervalNanos(), FOUR.unitCapacityNanos());
    }

    /** What the calls must amount to, in some order. */
    public static class Bucket {
        private long spent;

        public long take() {
            return spent < FOUR.quota() ? spent++ : spent;
        }

        public long peek() {
            return spent;
        }

        public boolean giveBack() {
            spent = Math.max(spent - 1, 0);
            return true;
        }
    }
}
