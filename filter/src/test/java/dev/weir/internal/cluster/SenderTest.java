package dev.weir.internal.cluster;

import static dev.weir.internal.cluster.Replicas.batch;
import static dev.weir.internal.cluster.Replicas.unit;
import static dev.weir.internal.cluster.Replicas.unitsSpent;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SenderTest {
    private static final long KEY = 42;
    private static final long[] TAKE = Wire.step(Operation.TAKE, unit(KEY));
    private static final long LONG_NANOS = SECONDS.toNanos(80);

    private final Replicas replicas = new Replicas();
    private final Outages outages = new Outages(OnFailure.LOCAL);
    private final Semaphore line = new Semaphore(1);
    private final AtomicBoolean failAfterRunning = new AtomicBoolean();
    private Sender sender;

    @AfterEach
    void stop() throws InterruptedException {
        line.release();
        sender.stop();
        sender.awaitStopped();
    }

    @Test
    void aDecisionThatSpentItsDeadlineElsewhereStillReachesAHealthyShard() {
        start(LONG_NANOS);

        assertThat(sender.call(TAKE, System.nanoTime() - 1)).isNotNull();
        assertThat(outages.health().degraded()).isFalse();
    }

    @Test
    void whileTheShardHangsOnlyTheFirstCallWaitsAndOnlyGiveBacksAreKept() {
        start(MILLISECONDS.toNanos(200));
        Charge taken = unit(KEY);
        Wire.readAnswer(sender.call(TAKE, farOff()), taken);
        line.acquireUninterruptibly();

        assertThat(sender.call(Wire.step(Operation.PEEK, unit(KEY)), System.nanoTime()))
                .isNull();
        assertThat(outages.health().degraded()).isTrue();
        assertThat(sender.call(TAKE, farOff())).isNull();
        assertThat(sender.callEventually(Wire.step(Operation.GIVE_BACK, taken), farOff()))
                .isFalse();

        line.release();
        awaitBack();
        assertThat(sender.call(Wire.step(Operation.PEEK, unit(KEY)), farOff())).isNotNull();
        assertThat(unitsSpent(replicas.owner.getValue(), KEY)).isZero();
    }

    @Test
    void aBatchWhoseOutcomeIsUnknownIsNotSentAgain() {
        start(LONG_NANOS);
        failAfterRunning.set(true);

        assertThat(sender.call(TAKE, farOff())).isNull();

        awaitBack();
        assertThat(sender.call(TAKE, farOff())).isNotNull();
        assertThat(unitsSpent(replicas.owner.getValue(), KEY)).isEqualTo(2);
    }

    @Test
    void anInterruptedCallerIsStillCountedAndStaysInterrupted() {
        start(LONG_NANOS);
        Thread.currentThread().interrupt();

        LongBuffer answer = sender.call(TAKE, farOff());

        assertThat(Thread.interrupted()).isTrue();
        assertThat(answer).isNotNull();
    }

    private void start(long timeoutNanos) {
        sender = new Sender("test", new Sender.Terms(Replicas.SHARDS, 1000, timeoutNanos), this::transport, outages);
        sender.start();
    }

    private long[] transport(long[] batch) {
        line.acquireUninterruptibly();
        line.release();
        long[] reply = replicas.run(new BatchProcessor(batch));
        if (failAfterRunning.getAndSet(false)) {
            throw new IllegalStateException("The member has left.");
        }
        return reply;
    }

    private void awaitBack() {
        await().atMost(Duration.ofMinutes(1)).until(() -> !outages.health().degraded());
    }

    private static long farOff() {
        return System.nanoTime() + LONG_NANOS;
    }
}
