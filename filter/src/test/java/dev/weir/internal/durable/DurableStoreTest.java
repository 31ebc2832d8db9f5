package dev.weir.internal.durable;

import static dev.weir.internal.durable.LastingUsageTest.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.http.Log;
import dev.weir.internal.config.OnFailure;
import dev.weir.internal.share.FakeTransport;
import dev.weir.internal.share.Notices;
import dev.weir.internal.share.Replica;
import dev.weir.internal.share.SharedStore;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.LocalStore;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import dev.weir.internal.work.Chores;
import dev.weir.kit.Parallel;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Faults of the database and of the cluster, at moments that a test chooses. */
class DurableStoreTest {
    private static final Meter QUOTA =
            Meter.counting("quota", 1000, Instant.parse("2200-01-01T00:00:00Z").getEpochSecond());
    private static final int CAP = 100_000;

    private final TestDatabase database = new TestDatabase();
    private final Replica owner = new Replica(System::nanoTime);
    private final Deque<AutoCloseable> running = new ConcurrentLinkedDeque<>(List.of(database));
    private volatile boolean reachable = true;

    @AfterEach
    void close() throws Exception {
        database.resume();
        reachable = true;
        for (AutoCloseable each : running) {
            each.close();
        }
    }

    @Test
    void anOutageShowsInHealthIsLoggedOnceAndIsCaughtUp() {
        try (Log log = new Log()) {
            Store store = started(over(new LocalStore(CAP, null)));
            assertThat(store.health().database()).isEqualTo(StoreHealth.Database.UP);
            database.stop();
            take(store, 1, 5);
            take(store, 2, 5);
            soon().until(() -> store.health().database() == StoreHealth.Database.DOWN);
            assertThat(store.health().unwritten()).isEqualTo(2);
            take(store, 1, 5);

            database.resume();

            soon().until(() -> store.health().database() == StoreHealth.Database.UP);
            assertThat(database.used()).isEqualTo(15);
            assertThat(store.health().unwritten()).isZero();
            soon().until(() -> log.containing("database is back").size() == 1);
            assertThat(log.containing("database is down")).hasSize(1);
        }
    }

    @Test
    void aConnectionThatHangsHoldsNoStepAndIsLeftBehind() {
        Store store = started(over(new LocalStore(CAP, null)));
        database.hang();
        take(store, 1, 5);
        soon().until(() -> store.health().database() == StoreHealth.Database.DOWN);
        take(store, 1, 5);

        CompletableFuture<Boolean> old = database.failOver();

        soon().until(() -> database.used() == 10);
        old.complete(true);
        soon().until(() -> database.lent.get() == 0);
        assertThat(database.used()).isEqualTo(10);
    }

    @Test
    void anEarlierReadingDoesNotReplaceALaterOne() throws SQLException {
        Rows rows = new Rows("");
        try (Connection connection = database.dataSource().getConnection()) {
            connection.setAutoCommit(false);
            Schema.ensure(connection);
            for (long ticket : List.of(2, 4, 3)) {
                rows.write(connection, List.of(Row.of(charge(1, 0), 10 * ticket, 0, ticket)));
                connection.commit();
            }
        }

        assertThat(database.used()).isEqualTo(40);
    }

    @Test
    void nodesThatLoadAtOnceAddEachRowOnceEvenPastTheCap() {
        store(12_000);
        LocalStore shared = new LocalStore(1000, null);

        Parallel.run(4, node -> started(over(shared)));

        assertThat(LongStream.range(0, 12_000).map(client -> used(shared, client)))
                .containsOnly(7L);
    }

    @Test
    void whatADeadNodeLeftUnwrittenIsWrittenWhenTheClientComesBack() {
        LocalStore shared = new LocalStore(CAP, null);
        Store survivor = started(over(shared));
        take(shared, 1, 10);
        take(shared, 2, QUOTA.quota());

        assertThat(take(survivor, 1, 1).taken()).isTrue();
        assertThat(take(survivor, 2, 1).taken()).isFalse();

        soon().until(() -> database.used() == 11 + QUOTA.quota());
    }

    @Test
    void aPageWhoseReplyIsLostIsAddedOnce() {
        store(200);
        AtomicInteger batches = new AtomicInteger();
        Store store = started(node(new FakeTransport(new ArrayList<>(), (shard, batch) -> {
            long[] reply = owner.run(batch).reply();
            boolean late = batch.length > 100 && batches.getAndIncrement() == 0;
            return late
                    ? CompletableFuture.failedFuture(new IllegalStateException("The owner has gone"))
                    : CompletableFuture.completedFuture(reply);
        })));

        assertThat(batches).hasValueGreaterThan(1);
        assertThat(LongStream.range(0, 200).map(client -> used(store, client))).containsOnly(7L);
    }

    @Test
    void whatANodeCountedInAnOutageOfTheClusterIsWrittenAfterIt() {
        Store store = started(node(transport()));
        take(store, 1, 5);
        reachable = false;
        assertThat(take(store, 1, 3).source()).isEqualTo(Balance.Source.ALONE);

        reachable = true;

        soon().until(() -> database.used() == 8);
    }

    @Test
    void aNodeThatWasAloneDoesNotBringTheStoredUsageASecondTime() {
        store(50);
        reachable = false;
        FakeTransport transport = transport();
        transport.lone = true;
        Store first = started(node(transport));
        take(first, 1, 5);
        soon().until(() -> database.used() == 355);
        database.stop();
        take(first, 1, 2);

        transport.lone = false;
        reachable = true;
        Store second = started(node(transport()));
        database.resume();

        soon().until(() -> database.used() == 357);
        assertThat(List.of(used(second, 1), used(second, 2))).containsExactly(14L, 7L);
    }

    /** Stores a usage of 7 for each of that many clients. */
    private void store(int clients) {
        try (DurableStore earlier = over(new LocalStore(CAP, null))) {
            earlier.start();
            LongStream.range(0, clients).forEach(client -> take(earlier, client, 7));
        }
    }

    private FakeTransport transport() {
        return new FakeTransport(
                new ArrayList<>(),
                (shard, batch) -> reachable
                        ? CompletableFuture.completedFuture(owner.run(batch).reply())
                        : CompletableFuture.failedFuture(new IllegalStateException("No member answers")));
    }

    private DurableStore node(FakeTransport transport) {
        Chores sender = new Chores("sender");
        SharedStore shared = SharedStore.open(
                transport,
                Notices.over(transport),
                sender,
                new SharedStore.Terms(Duration.ofSeconds(1), OnFailure.LOCAL, CAP, 1),
                System::nanoTime);
        running.push(sender);
        running.push(shared);
        DurableStore durable = over(shared);
        shared.showTo(durable);
        shared.awaitCluster();
        return durable;
    }

    private DurableStore over(Store store) {
        return new DurableStore(
                store,
                new DurableStore.Terms(Connector.of(database.dataSource()), "", CAP, () -> 1, InstantSource.system()));
    }

    private Store started(DurableStore store) {
        running.push(store);
        store.start();
        return store;
    }

    private static Balance take(Store store, long client, long amount) {
        return store.apply(Step.of(Operation.TAKE, charge(client, amount)))[0];
    }

    private static long used(Store store, long client) {
        return store.apply(Step.of(Operation.PEEK, charge(client, 0)))[0].debt();
    }

    private static Charge charge(long client, long amount) {
        long key = (client + 1) * 0x9E3779B97F4A7C15L;
        return new Charge(QUOTA, key, key, Charge.Kind.PLAIN, amount, QUOTA.capacity());
    }
}
