package dev.weir.internal.share;

import static dev.weir.internal.share.Replicas.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.work.Chores;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class OutageQueueTest {
    private volatile CompletableFuture<Boolean> open = CompletableFuture.completedFuture(true);

    @Test
    void onlySoManyStepsWaitForAShardThatIsDown() {
        Replicas replicas = new Replicas();
        FakeTransport transport = new FakeTransport(
                new CopyOnWriteArrayList<>(), (shard, batch) -> open.thenApply(opened -> replicas.run(batch)));
        SharedStore.Terms terms = new SharedStore.Terms(Duration.ofMillis(300), OnFailure.REJECT, 1000, null);
        Charge nanosecond = unit(1).of(1);
        try (Chores sender = new Chores("test-sender");
                SharedStore store =
                        SharedStore.open(transport, Notices.over(transport), sender, terms, replicas.clock::get)) {
            store.awaitCluster();
            open = new CompletableFuture<>();
            assertThat(store.apply(Step.of(Operation.TAKE, unit(2)))).isNull();

            for (int i = 0; i < 20_000; i++) {
                store.apply(Step.of(Operation.FORCE, nanosecond));
            }
            open.complete(true);

            // The queue is worked off in order, and a few of its places go to the store's own steps.
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> store.apply(Step.of(Operation.PEEK, nanosecond)) != null
                            && replicas.peek(nanosecond).debt() > 16_380);
            assertThat(replicas.peek(nanosecond).debt()).isLessThanOrEqualTo(16_384);
        }
    }
}
