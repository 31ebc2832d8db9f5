package dev.weir.internal.cluster;

import static dev.weir.internal.cluster.Replicas.batch;
import static dev.weir.internal.cluster.Replicas.unit;
import static dev.weir.internal.cluster.Replicas.unitsSpent;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import java.nio.LongBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchProcessorTest {
    private static final long KEY = 42;
    private static final long[] TAKE = Wire.step(Operation.TAKE, unit(KEY));

    private final Replicas replicas = new Replicas();

    @Test
    void aBatchThatRunsAgainOnTheBackupGetsItsFirstReplyAndIsChargedOnce() {
        long[] reply = replicas.run(batch(1, 1, TAKE, TAKE));
        replicas.run(batch(2, 1, TAKE));

        assertThat(batch(1, 1, TAKE, TAKE).process(replicas.backup)).isEqualTo(reply);
        assertThat(unitsSpent(replicas.backup.getValue(), KEY)).isEqualTo(3);
    }

    @Test
    void aGiveBackThatRunsAgainIsGivenOnce() {
        replicas.run(batch(1, 1, TAKE, TAKE));
        Charge third = unit(KEY);
        long[] reply = replicas.run(batch(1, 2, TAKE));
        Wire.readAnswer(LongBuffer.wrap(reply).position(Wire.REPLY_HEADER), third);
        long[] giveBack = Wire.step(Operation.GIVE_BACK, third);
        replicas.run(batch(1, 3, giveBack));

        batch(1, 3, giveBack).process(replicas.backup);
        assertThat(unitsSpent(replicas.backup.getValue(), KEY)).isEqualTo(2);
    }

    @Test
    void aBatchThatArrivesAfterItsSuccessorDoesNothing() {
        replicas.run(batch(1, 2, TAKE));
        replicas.run(batch(1, 1, TAKE));

        assertThat(unitsSpent(replicas.owner.getValue(), KEY)).isEqualTo(1);
    }

    @Test
    void theBackupFollowsAClearInTheMiddleOfABatch() {
        replicas.run(batch(1, 1, TAKE));
        replicas.run(batch(1, 2, TAKE, new long[] {Wire.CLEAR}, Wire.step(Operation.TAKE, unit(7))));

        assertThat(unitsSpent(replicas.backup.getValue(), KEY)).isZero();
        assertThat(unitsSpent(replicas.backup.getValue(), 7)).isEqualTo(1);
    }

    @Test
    void aRefusalNeedsNoBackupButAProbeDoes() {
        replicas.run(batch(1, 1, TAKE, TAKE, TAKE, TAKE, TAKE));
        BatchProcessor refusal = batch(1, 2, TAKE);
        BatchProcessor probe = batch(1, 3);
        replicas.run(refusal);
        replicas.run(probe);

        assertThat(refusal.getBackupProcessor()).isNull();
        assertThat(probe.getBackupProcessor()).isNotNull();
    }

    @Test
    void theRepliesOfSendersThatHaveGoneAreDropped() {
        replicas.run(batch(1, 1, TAKE));
        replicas.clock.addAndGet(HOURS.toNanos(1));
        replicas.run(batch(2, 1, new long[] {Wire.SWEEP}));

        assertThat(replicas.owner.getValue().lastReplies).containsOnlyKeys(2L);
        assertThat(replicas.backup.getValue().lastReplies).containsOnlyKeys(2L);
    }

    @Test
    void aBatchOfAnotherVersionOrShardCountIsAnsweredWithOurs() {
        assertThat(replicas.run(new BatchProcessor(new long[] {Wire.VERSION + 1})))
                .containsExactly(Wire.VERSION, 0);
        assertThat(replicas.run(new BatchProcessor(new long[] {Wire.VERSION, 8})))
                .containsExactly(Wire.VERSION, Replicas.SHARDS);
    }

    @Test
    void mergedHalvesKeepTheGreaterDebtThoughTheirTimesDiffer() {
        Replicas other = new Replicas();
        other.clock.addAndGet(HOURS.toNanos(5));
        long[] takeSeven = Wire.step(Operation.TAKE, unit(7));
        replicas.run(batch(1, 1, TAKE, TAKE, TAKE, takeSeven));
        other.run(batch(2, 1, TAKE, takeSeven, takeSeven, Wire.step(Operation.TAKE, unit(8))));

        SharedShard merged = replicas.owner.getValue().mergedWith(other.owner.getValue());

        assertThat(List.of(KEY, 7L, 8L)).map(key -> unitsSpent(merged, key)).containsExactly(3L, 2L, 1L);
        assertThat(merged.lastReplies).containsOnlyKeys(1L, 2L);
    }
}
