package dev.weir.internal.durable;

import dev.weir.internal.store.StoreHealth;
import dev.weir.internal.work.Chores;
import java.lang.System.Logger.Level;
import java.time.InstantSource;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The thread that loads, writes and cleans, a round at a time. Whatever fails in one round is left for the next. */
final class Keeper implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(400);
    private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** How long a start or a stop waits while nothing gets done. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(8);

    /** Something to do to the store once it is loaded. It may be tried more than once. */
    interface Amendment {
        void make() throws Shards.NotNow;
    }

    private final Chores thread = new Chores("weir-database");
    private final Queue<Amendment> amendments = new ConcurrentLinkedQueue<>();
    private final AtomicLong roundsBegun = new AtomicLong();
    private final Database database;
    private final Shards shards;
    private final Loader loader;
    private final Writer writer;
    private final Cleaner cleaner;
    private volatile long lastRoundDone;
    private volatile long progressAt;
    private volatile boolean loaded;
    private volatile @Nullable String refusal;
    private long checkAt = System.nanoTime();

    Keeper(Connector connector, String namespace, Shards shards, Changes changes, InstantSource clock) {
        Rows rows = new Rows(namespace);
        this.database = new Database(connector);
        this.shards = shards;
        this.loader = new Loader(database, rows, shards, clock, this::progress);
        this.writer = new Writer(database, rows, shards, changes, this::progress);
        this.cleaner = new Cleaner(database, rows, clock);
    }

    /**
     * Begins, and waits for the load as long as that gets on.
     *
     * @throws IllegalStateException if the tables are a later release's
     */
    void start() {
        hurry();
        thread.every(ROUND_NANOS, this::round);
        await(() -> lastRoundDone > 0 || database.hasFailed());
        if (refusal != null) {
            throw new IllegalStateException(refusal);
        } else if (!loaded) {
            LOG.log(
                    Level.WARNING,
                    "Weir starts without the usage and the bans in its database, and adds them as soon as it can.");
        }
    }

    /** Whether every shard was loaded when this node last looked. */
    boolean isLoaded() {
        return loaded;
    }

    void afterLoad(Amendment amendment) {
        amendments.add(amendment);
    }

    /** Begins a round now. */
    void hurry() {
        thread.after(0, this::round);
    }

    /** Makes every bucket full now, and empties the table soon. */
    void clear() throws Shards.NotNow {
        cleaner.cleared(shards.clear());
        amendments.clear();
        hurry();
    }

    StoreHealth addTo(StoreHealth health) {
        StoreHealth.Database state = database.isDown()
                ? StoreHealth.Database.DOWN
                : loaded ? StoreHealth.Database.UP : StoreHealth.Database.LOADING;
        return health.with(state, writer.unwritten());
    }

    /** Writes what is left, for as long as that gets on. */
    @Override
    public void close() {
        // Requests may still come, so it is enough that a whole round begins and ends from now on.
        long begun = roundsBegun.get();
        BooleanSupplier written = () -> !cleaner.hasClearedRows()
                && (lastRoundDone > begun || (writer.unwritten() == 0 && amendments.isEmpty()));
        hurry();
        await(written);
        if (!written.getAsBoolean()) {
            LOG.log(
                    Level.WARNING,
                    "Weir stops with " + (cleaner.hasClearedRows() ? "a reset of all buckets and " : "")
                            + writer.unwritten() + " changed buckets that it could not write to its database, because "
                            + (database.isDown() ? "that is down." : "the cluster does not answer."));
        }
        database.close();
        thread.close();
    }

    private void round() {
        try {
            work(roundsBegun.incrementAndGet());
            database.worked();
        } catch (Shards.NotNow e) {
            database.worked();
        } catch (Database.Down e) {
            // It has been logged.
        } finally {
            database.rest();
        }
    }

    private void work(long round) throws Shards.NotNow, Database.Down {
        List<Shards.Marks> marks = look();
        check();
        cleaner.deleteCleared(this::progress);
        if (marks == null) {
            return;
        } else if (!loaded) {
            loader.load(marks);
            loaded = true;
        }
        for (Amendment next = amendments.peek(); next != null; next = amendments.peek()) {
            next.make();
            amendments.remove(next);
            progress();
        }
        writer.write();
        lastRoundDone = round;
        cleaner.deleteLapsed();
    }

    private @Nullable List<Shards.Marks> look() {
        try {
            List<Shards.Marks> marks = shards.marks();
            loaded = marks.stream().allMatch(Shards.Marks::isLoaded);
            return marks;
        } catch (Shards.NotNow e) {
            return null;
        }
    }

    /** An idle node too finds out that the database is down, or that a later release has taken the tables over. */
    private void check() throws Database.Down {
        long now = System.nanoTime();
        boolean retries = database.hasFailed();
        if (now - checkAt >= (retries ? RETRY_NANOS - CHECK_NANOS : 0)) {
            checkAt = now + CHECK_NANOS;
            database.call(connection -> {
                try {
                    Schema.ensure(connection);
                    return true;
                } catch (Schema.LaterFormat e) {
                    refusal = e.getMessage();
                    throw e;
                }
            });
        } else if (retries) {
            throw new Database.Down();
        }
    }

    private void progress() {
        progressAt = System.nanoTime();
    }

    private void await(BooleanSupplier done) {
        progress();
        boolean interrupted = false;
        while (!done.getAsBoolean() && System.nanoTime() - progressAt < PATIENCE_NANOS) {
            LockSupport.parkNanos(LOOK_NANOS);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
