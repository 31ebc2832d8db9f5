package dev.weir.internal.durable;

import dev.weir.internal.store.Charge;
import java.util.ArrayList;
import java.util.List;

/** Copies the changed buckets from the store to the database. What it does not get written stays noted. */
final class Writer {
    static final int ROWS_A_BATCH = 2048;

    private final Database database;
    private final Rows rows;
    private final Shards shards;
    private final Changes changes;
    private final Runnable progress;

    /** Taken from the changes, and not written yet. */
    private final List<Charge> taken = new ArrayList<>();

    Writer(Database database, Rows rows, Shards shards, Changes changes, Runnable progress) {
        this.database = database;
        this.rows = rows;
        this.shards = shards;
        this.changes = changes;
        this.progress = progress;
    }

    /** Thread-safe. */
    synchronized long unwritten() {
        return changes.size() + taken.size();
    }

    /** Writes all that was changed before the call. */
    void write() throws Shards.NotNow, Database.Down {
        // A batch may not name a bucket twice, so what a failure has left goes by itself.
        writeTaken(1);
        for (int part = 0; part < Changes.PARTS; part++) {
            take(part);
            writeTaken(ROWS_A_BATCH);
        }
        writeTaken(1);
    }

    private synchronized void take(int part) {
        taken.addAll(changes.take(part));
    }

    private void writeTaken(int whileAtLeast) throws Shards.NotNow, Database.Down {
        while (taken.size() >= whileAtLeast) {
            List<Charge> batch = taken.subList(Math.max(taken.size() - ROWS_A_BATCH, 0), taken.size());
            List<Row> read = shards.read(batch);
            database.call(connection -> {
                rows.write(connection, read);
                return true;
            });
            synchronized (this) {
                batch.clear();
            }
            progress.run();
        }
    }
}
