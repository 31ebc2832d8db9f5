package dev.weir.internal.durable;

import dev.weir.internal.durable.Shards.Marks;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.lang.System.Logger.Level;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Adds the stored debts to shards that lack them, in pages small enough for requests to pass in between. */
final class Loader {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final int ROWS_A_PAGE = 4096;
    private static final long FIRST_WIDTH = KeyRange.END >> 14;
    private static final int MAX_GROWTH = 16;

    private final Database database;
    private final Rows rows;
    private final Shards shards;
    private final InstantSource clock;
    private final Runnable progress;

    /** The cursors' sum when this node last looked. */
    private long seen;

    /** @param progress hears of each page that any node has loaded */
    Loader(Database database, Rows rows, Shards shards, InstantSource clock, Runnable progress) {
        this.database = database;
        this.rows = rows;
        this.shards = shards;
        this.clock = clock;
        this.progress = progress;
    }

    /** A ban is such a bucket. Two bans of one client do not add up: the longer one holds. */
    static boolean isSpentAtOnce(Meter meter) {
        return meter.refills() && meter.quota() == 1;
    }

    /** Loads all that is missing, unless another node is at it. */
    void load(List<Marks> found) throws Shards.NotNow, Database.Down {
        long before = seen;
        seen = found.stream().mapToLong(Marks::cursor).sum();
        if (seen > before) {
            progress.run();
            throw new Shards.NotNow();
        }
        List<Marks> marks = new ArrayList<>(found);
        long start = System.nanoTime();
        long total = 0;
        long width = FIRST_WIDTH;
        long from = marks.stream().mapToLong(Marks::cursor).min().orElseThrow();
        while (from < KeyRange.END) {
            KeyRange range = new KeyRange(from, Math.min(from + width, KeyRange.END));
            List<Row> page = database.call(connection -> rows.read(connection, range));
            for (Marks shard : List.copyOf(marks)) {
                if (shard.cursor() < range.to()) {
                    List<Charge> debts = debtsFor(shard, marks.size(), page);
                    long ticket = page.stream().mapToLong(Row::ticket).max().orElse(0);
                    marks.set(shard.shard(), shards.load(shard, range.to(), ticket, debts));
                    total += debts.size();
                }
            }
            progress.run();
            from = range.to();
            // Keys are spread evenly, so one page tells how wide the next has to be.
            width = Math.max(width * ROWS_A_PAGE / Math.max(page.size(), ROWS_A_PAGE / MAX_GROWTH), 1);
        }
        LOG.log(
                Level.INFO,
                "Weir loaded " + total + " buckets from its database in "
                        + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms.");
    }

    private List<Charge> debtsFor(Marks shard, int shardCount, List<Row> page) throws Shards.NotNow {
        long now = clock.millis();
        List<Charge> debts = new ArrayList<>();
        List<Charge> bans = new ArrayList<>();
        for (Row row : page) {
            Charge debt = row.debtAt(now);
            if (debt.amount() > 0
                    && debt.shardAmong(shardCount) == shard.shard()
                    && KeyRange.positionOf(row.key()) >= shard.cursor()) {
                (isSpentAtOnce(row.meter()) ? bans : debts).add(debt);
            }
        }
        debts.addAll(shards.shortfalls(bans));
        return debts;
    }
}
