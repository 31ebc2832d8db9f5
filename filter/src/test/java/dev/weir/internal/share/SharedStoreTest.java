package dev.weir.internal.share;

import static dev.weir.internal.share.Replicas.placed;
import static dev.weir.internal.share.Replicas.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.work.Chores;
import dev.weir.kit.Parallel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One node on real threads, with an owner that the test can hold up. */
class SharedStoreTest {
    private static final Duration LONG = Duration.ofSeconds(80);
    private static final Duration SHORT = Duration.ofMillis(300);
    private static final Charge ANN = unit(42);
    private static final Step TAKE = Step.of(Operation.TAKE, ANN);

    private final Map<Integer, Replicas> shards = new ConcurrentHashMap<>();
    private final Replicas replicas = shards.computeIfAbsent(0, shard -> new Replicas());
    private final Chores sender = new Chores("test-sender");
    private final AtomicInteger sent = new AtomicInteger();
    private volatile CompletableFuture<Boolean> open = CompletableFuture.completedFuture(true);
    private volatile boolean firstVersionOnly;
    private final FakeTransport transport = new FakeTransport(new CopyOnWriteArrayList<>(), (shard, batch) -> {
        sent.incrementAndGet();
        return open.thenApply(opened -> firstVersionOnly && batch[0] != 1
                ? new long[] {1, 0}
                : shards.computeIfAbsent(shard, unused -> new Replicas()).run(batch));
    });
    private SharedStore store;

    @AfterEach
    void close() {
        store.close();
        sender.close();
    }

    @Test
    void aRequestDoesNotWaitBehindAnothersRoundTrip() {
        start(LONG, OnFailure.REJECT, null);
        open = new CompletableFuture<>();
        int before = sent.get();

        List<CompletableFuture<Balance[]>> calls = Parallel.start(4, i -> store.apply(TAKE));
        await().until(() -> sent.get() == before + 4);
        open.complete(true);

        assertThat(Parallel.join(calls)).allMatch(answer -> answer[0].taken());
    }

    @Test
    void manyCallersShareBatchesAndEachGetsItsOwnAnswer() {
        start(LONG, OnFailure.REJECT, null);
        open = new CompletableFuture<>();
        int before = sent.get();
        Queue<Thread> callers = new ConcurrentLinkedQueue<>();

        List<CompletableFuture<Long>> calls = Parallel.start(200, i -> {
            Step forced = Step.of(Operation.FORCE, unit(i).of(i + 1));
            callers.add(Thread.currentThread());
            store.apply(forced);
            return replicas.peek(unit(i)).debt();
        });
        await().until(() -> callers.stream()
                        .filter(caller -> caller.getState() == Thread.State.TIMED_WAITING)
                        .count()
                == 200);
        open.complete(true);

        assertThat(Parallel.join(calls))
                .isEqualTo(LongStream.rangeClosed(1, 200).boxed().toList());
        assertThat(sent.get() - before).isLessThan(20);
        assertThat(Parallel.run(64, 200, i -> store.apply(Step.of(Operation.PEEK, unit(i)))[0].debt()))
                .isEqualTo(Parallel.join(calls));
    }

    @Test
    void whileTheOwnerHangsOnlyTheFirstCallWaitsAndItsLateChargeIsUndone() {
        start(SHORT, OnFailure.REJECT, null);
        Balance[] taken = store.apply(TAKE);
        open = new CompletableFuture<>();

        assertThat(store.apply(TAKE)).isNull();
        int before = sent.get();
        assertThat(store.health().degraded()).isTrue();
        assertThat(store.apply(TAKE)).isNull();
        assertThat(store.apply(TAKE.undo(taken, charge -> false))).isNull();
        assertThat(sent.get()).isEqualTo(before);

        open.complete(true);
        await().until(() -> !store.health().degraded() && replicas.spent(ANN) == 0);
    }

    @Test
    void aClientThatHadRunOutStaysBlockedAndWhatWasCountedAloneIsAddedOnce() {
        start(SHORT, OnFailure.LOCAL, null);
        Step bob = Step.of(Operation.TAKE, unit(7));
        assertThat(passes(TAKE)).isEqualTo(5);
        store.apply(bob);
        replicas.clock.addAndGet(TimeUnit.SECONDS.toNanos(1));
        open = new CompletableFuture<>();

        assertThat(passes(bob)).isEqualTo(5);
        assertThat(passes(TAKE)).isZero();

        open.complete(true);
        await().until(() -> replicas.spent(unit(7)) == 6);
        assertThat(replicas.spent(ANN)).isEqualTo(5);
    }

    @Test
    void aBanThatWasStartedAloneIsNotAddedToOneThatTheOwnerHas() {
        start(SHORT, OnFailure.LOCAL, null);
        Meter ban = Meter.named("ban", 1, Duration.ofHours(1));
        Charge known = unit(ban, 1, Charge.Kind.PLAIN);
        Charge unknown = unit(ban, 2, Charge.Kind.PLAIN);
        replicas.run(Replicas.batch(9, 1, Step.of(Operation.TAKE, known)));
        open = new CompletableFuture<>();
        store.apply(TAKE);

        for (Charge start : List.of(known, unknown)) {
            store.apply(new Step(Operation.TAKE, new Charge[] {start}, Step.NO_PLACE, 0, null, Step.Hint.AT_MOST_ONCE));
        }
        open.complete(true);

        await().until(() -> replicas.spent(unknown) == 1 && replicas.spent(ANN) == 1);
        assertThat(replicas.spent(known)).isEqualTo(1);
    }

    @Test
    void aLoneNodeCountsExactlyAndBringsItsCountToItsFirstPeer() {
        transport.lone = true;
        open = new CompletableFuture<>();
        start(LONG, OnFailure.REJECT, null);

        assertThat(passes(TAKE)).isEqualTo(5);
        assertThat(store.health().degraded()).isFalse();

        open.complete(true);
        await().until(() -> replicas.spent(ANN) == 5);
    }

    @Test
    void anInterruptedCallerIsStillCountedAndStaysInterrupted() {
        start(LONG, OnFailure.REJECT, null);
        open = new CompletableFuture<>();
        sender.after(TimeUnit.MILLISECONDS.toNanos(50), () -> open.complete(true));

        Thread.currentThread().interrupt();
        Balance[] answer = store.apply(TAKE);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(answer[0].taken()).isTrue();
    }

    @Test
    void anOwnerOfTheEarlierReleaseChargesAttemptsOutright() {
        firstVersionOnly = true;
        start(LONG, OnFailure.REJECT, null);
        Step attempt = placed(Operation.TAKE, 11, unit(Replicas.FIVE_A_MINUTE, 42, Charge.Kind.HELD));
        Balance[] first = store.apply(attempt);

        assertThat(first[0].source()).isEqualTo(Balance.Source.OUTRIGHT);
        assertThat(passes(attempt)).isEqualTo(4);
        store.apply(attempt.undo(first, charge -> false));
        assertThat(passes(attempt)).isEqualTo(1);
        assertThat(store.apply(Step.of(Operation.TAKE, unit(Meter.counting("month", 5, 99), 1, Charge.Kind.PLAIN))))
                .isNull();
    }

    @Test
    void aTakeOfTheEarlierReleaseCountsTheAttemptsThatOthersHold() {
        for (int place = 1; place <= 3; place++) {
            Step attempt = placed(Operation.TAKE, place, unit(Replicas.FIVE_A_MINUTE, 42, Charge.Kind.HELD));
            replicas.run(Replicas.batch(9, place, attempt));
        }
        firstVersionOnly = true;
        start(LONG, OnFailure.REJECT, null);

        assertThat(passes(TAKE)).isEqualTo(2);
    }

    @Test
    void aNodeTakesTheClustersShardCountAndGivesBackWhatALaterShardRefuses() {
        replicas.run(new long[] {1, 2, 1000, 9, 1});
        start(LONG, OnFailure.REJECT, null);
        Charge elsewhere = unit(Meter.named("one", 1, Duration.ofMinutes(1)), -1, Charge.Kind.PLAIN);
        Step both = Step.of(Operation.TAKE, ANN, elsewhere);

        assertThat(passes(both)).isEqualTo(1);
        assertThat(shards).containsOnlyKeys(0, 1);
        assertThat(passes(TAKE)).isEqualTo(4);
    }

    @Test
    void whatWasCountedBeforeTheShardCountWasKnownGoesToItsOwners() {
        replicas.run(new long[] {1, 2, 1000, 9, 1});
        transport.lone = true;
        start(LONG, OnFailure.LOCAL, null);
        open = new CompletableFuture<>();
        assertThat(passes(TAKE)).isEqualTo(5);
        assertThat(passes(Step.of(Operation.TAKE, unit(-1)))).isEqualTo(5);

        open.complete(true);

        await().untilAsserted(() -> assertThat(store.apply(Step.of(Operation.PEEK, ANN, unit(-1))))
                .allMatch(found -> found.source() == Balance.Source.STORE && ANN.excess(found.debt()) > 0));
        assertThat(shards).containsOnlyKeys(0, 1);
    }

    @Test
    void aNodeThatWasGivenAnotherShardCountSaysSo() {
        replicas.run(new long[] {1, 2, 1000, 9, 1});

        assertThatThrownBy(() -> start(LONG, OnFailure.REJECT, 8))
                .hasMessageContaining("ratelimit.cluster.shards is 8 on this node, but the cluster has 2");
    }

    private void start(Duration timeout, OnFailure onFailure, Integer shardCount) {
        store = SharedStore.open(
                transport,
                Notices.over(transport),
                sender,
                new SharedStore.Terms(timeout, onFailure, 1000, shardCount),
                replicas.clock::get);
        store.awaitCluster();
    }

    private long passes(Step take) {
        return IntStream.range(0, 8)
                .mapToObj(i -> store.apply(take))
                .filter(answer -> answer[answer.length - 1].taken())
                .count();
    }
}
