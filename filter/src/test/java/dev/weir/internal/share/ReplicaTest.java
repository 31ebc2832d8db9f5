package dev.weir.internal.share;

import static dev.weir.internal.share.Replicas.batch;
import static dev.weir.internal.share.Replicas.placed;
import static dev.weir.internal.share.Replicas.unit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ReplicaTest {
    private static final Charge ANN = unit(42);
    private static final Charge BOB = unit(7);
    private static final Step TAKE = Step.of(Operation.TAKE, ANN);
    private static final Charge MONTHLY = unit(Meter.counting("month", 9, 1_000_000), 1, Charge.Kind.PLAIN);
    private static final Charge PLACE = unit(Meter.counting("places", 2, Meter.FOREVER), 1, Charge.Kind.HELD);

    private final Replicas replicas = new Replicas();

    @Test
    void aBatchThatRunsAgainOnTheBackupGetsItsFirstReplyAndIsChargedOnce() {
        long[] reply = replicas.run(batch(1, 1, TAKE, TAKE));
        replicas.run(batch(2, 1, TAKE));
        replicas.failOver();

        reply = reply.clone();
        reply[Wire.REPLAY_FLAG] = 1;
        assertThat(replicas.run(batch(1, 1, TAKE, TAKE))).isEqualTo(reply);
        assertThat(replicas.spent(ANN)).isEqualTo(3);
    }

    @Test
    void aGiveBackThatRunsAgainIsGivenOnce() {
        replicas.run(batch(1, 1, TAKE, TAKE));
        Step giveBack = TAKE.undo(Replicas.answer(TAKE, replicas.run(batch(1, 2, TAKE))), charge -> false);
        replicas.run(batch(1, 3, giveBack));
        replicas.failOver();
        replicas.run(batch(1, 3, giveBack));

        assertThat(replicas.spent(ANN)).isEqualTo(2);
    }

    @Test
    void aBatchThatArrivesAfterItsSuccessorDoesNothing() {
        replicas.run(batch(1, 2, TAKE));
        replicas.run(batch(1, 1, TAKE));

        assertThat(replicas.spent(ANN)).isEqualTo(1);
    }

    @Test
    void theBackupFollowsAClearInTheMiddleOfABatch() {
        replicas.run(batch(1, 1, TAKE));
        replicas.run(batch(1, 2, TAKE, Step.of(Operation.CLEAR), Step.of(Operation.TAKE, BOB)));
        replicas.failOver();

        assertThat(List.of(ANN, BOB)).map(replicas::spent).containsExactly(0L, 1L);
    }

    @Test
    void aRefusalNeedsNoBackupButAProbeDoes() {
        replicas.run(batch(1, 1, TAKE, TAKE, TAKE, TAKE, TAKE));

        assertThat(replicas.owner.run(batch(1, 2, TAKE)).backup()).isNull();
        assertThat(replicas.owner.run(batch(1, 3)).backup()).isNotNull();
    }

    @Test
    void aSweepDropsOldRepliesAndPastPeriodsOnTheBackupToo() {
        Step takeBoth = Step.of(Operation.TAKE, BOB, MONTHLY);
        replicas.run(batch(1, 1, takeBoth));
        replicas.clock.addAndGet(TimeUnit.HOURS.toNanos(1));
        replicas.run(batch(2, 1, Step.sweep(1_000_100)));
        assertThat(replicas.spent(MONTHLY)).isEqualTo(1);

        replicas.clock.addAndGet(TimeUnit.HOURS.toNanos(1));
        replicas.run(batch(2, 2, Step.sweep(1_003_700)));
        replicas.failOver();
        assertThat(replicas.spent(MONTHLY)).isZero();
        assertThat(replicas.run(batch(1, 1, takeBoth))[Wire.REPLAY_FLAG]).isZero();
    }

    @Test
    void countsAndPlacesOutliveTwoOwnersAndAPlaceLapsesUnlessItIsRenewed() {
        replicas.run(
                batch(1, 1, placed(Operation.TAKE, 11, MONTHLY, PLACE), placed(Operation.TAKE, 13, MONTHLY, PLACE)));
        replicas.failOver();
        replicas.failOver();
        assertThat(replicas.peek(PLACE).held()).isEqualTo(2);

        replicas.clock.addAndGet(Replica.LEASE_NANOS - 1);
        replicas.run(batch(1, 2, placed(Operation.FORCE, 11, PLACE)));
        replicas.clock.incrementAndGet();
        assertThat(replicas.peek(PLACE).held()).isEqualTo(1);
        assertThat(replicas.spent(MONTHLY)).isEqualTo(2);
    }

    @Test
    void aBatchOfAnotherVersionOrShardCountIsAnsweredWithOurs() {
        replicas.run(batch(1, 1));

        assertThat(replicas.run(new long[] {3})).containsExactly(2, 0);
        assertThat(replicas.run(new long[] {1, 8})).containsExactly(1, 1);
    }

    @Test
    void mergedHalvesKeepTheGreaterDebtThoughTheirTimesDiffer() {
        Replicas other = new Replicas();
        other.clock.addAndGet(TimeUnit.HOURS.toNanos(5));
        Step takeBob = Step.of(Operation.TAKE, BOB, MONTHLY);
        replicas.run(batch(1, 1, TAKE, TAKE, TAKE, takeBob, placed(Operation.TAKE, 11, PLACE)));
        other.run(batch(2, 1, TAKE, takeBob, takeBob, placed(Operation.TAKE, 13, PLACE)));

        replicas.owner = replicas.owner.mergedWith(other.owner);

        assertThat(List.of(ANN, BOB, MONTHLY)).map(replicas::spent).containsExactly(3L, 2L, 2L);
        assertThat(replicas.peek(PLACE).held()).isEqualTo(2);
        assertThat(replicas.run(batch(2, 1))[Wire.REPLAY_FLAG]).isEqualTo(1);
    }

    /** Whoever has to change these words adds a version to {@link Wire}. */
    @Test
    void theSecondVersionIsAsItWasReleased() {
        Charge held = unit(new Meter(7, 2, -9), 5, Charge.Kind.HELD);
        Charge gate = unit(new Meter(8, 4, 100), 6, Charge.Kind.GATE);
        long[] batch = batch(
                3,
                4,
                new Step(Operation.TAKE, new Charge[] {gate, held}, 11, 50, null, Step.Hint.NONE),
                placed(Operation.FORCE, 11, held.of(1)));
        replicas.clock.set(1000);

        assertThat(batch)
                .containsExactly(
                        2, 1, 1000, 3, 4, 0x20100, 11, 50, 8, 4, 100, 6, 25, 100, 7, 2, -9, 5, -2, 2, 0x10005, 11, 0, 7,
                        2, -9, 5, 1, 2);
        Replica.Result result = replicas.owner.run(batch);
        assertThat(result.reply()).containsExactly(2, 1, 2, 0, 1000, 1, 0, 1, 0, 1000, 1, 1);
        assertThat(result.backup())
                .containsExactly(
                        1,
                        1,
                        1000,
                        3,
                        4,
                        1000,
                        0,
                        8,
                        4,
                        100,
                        6,
                        1025,
                        held.bucket(),
                        -1,
                        1,
                        11,
                        1000 + Replica.LEASE_NANOS,
                        held.bucket(),
                        -1,
                        1,
                        11,
                        1000,
                        7,
                        2,
                        -9,
                        5,
                        (1L << 62) + 1);
    }
}
