package dev.weir.internal.share;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.work.Chores;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * However calls fall into lanes and batches, each runs once, and its caller wakes with its own answer. Lincheck runs this
 * on real threads, since its model checker takes a timed wait for a spin. It makes an instance for each run and never
 * disposes of one, so they share the store, each with a bucket of its own. Every batch is run twice, as after a failover.
 */
public class SharedStoreLincheckIT {
    private static final Meter FOUR = Meter.named("four", 4, Duration.ofMinutes(1));
    private static final AtomicLong KEYS = new AtomicLong();
    private static final Chores SENDER = new Chores("sender");
    private static final Chores OWNER = new Chores("owner");
    private static SharedStore store;

    private final long key = KEYS.incrementAndGet();
    private final Charge unit = new Charge(FOUR, key, key, Charge.Kind.PLAIN, FOUR.unit(), FOUR.unitCapacity());

    @BeforeAll
    static void start() {
        Transport transport = new Twice(new Replica(() -> 0));
        // With a deadline this far off, a lost wake-up shows as a hang.
        SharedStore.Terms terms = new SharedStore.Terms(Duration.ofHours(1), OnFailure.REJECT, 1_000_000, null);
        store = SharedStore.open(transport, Notices.over(transport), SENDER, terms, () -> 0);
        store.awaitCluster();
        // From the first give-back on, no refusal is repeated without asking.
        new SharedStoreLincheckIT().giveBack();
    }

    @AfterAll
    static void stop() {
        store.close();
        SENDER.close();
        OWNER.close();
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long take() {
        return FOUR.unitsIn(store.apply(Step.of(Operation.TAKE, unit))[0].debt());
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long peek() {
        return FOUR.unitsIn(store.apply(Step.of(Operation.PEEK, unit))[0].debt());
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public boolean giveBack() {
        Balance[] receipt = {Balance.UNREAD.in(Balance.State.TAKEN)};
        return store.apply(Step.of(Operation.TAKE, unit).undo(receipt, charge -> false)) != null;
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
                .check(SharedStoreLincheckIT.class);
    }

    private record Twice(Replica replica) implements Transport {
        @Override
        public CompletionStage<long[]> send(int shard, long[] batch) {
            replica.run(batch);
            return CompletableFuture.supplyAsync(() -> replica.run(batch).reply(), task -> OWNER.after(0, task));
        }

        @Override
        public void publish(long[] notice) {}

        @Override
        public void subscribe(Consumer<long[]> listener) {}

        @Override
        public boolean isLone() {
            return false;
        }

        @Override
        public int members() {
            return 1;
        }

        @Override
        public boolean missesPeers() {
            return false;
        }

        @Override
        public void close() {}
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
