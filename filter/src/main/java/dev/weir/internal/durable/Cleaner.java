package dev.weir.internal.durable;

import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Deletes rows that say nothing any more. It goes a slice of keys at a time, so that writing never waits for long. */
final class Cleaner {
    private static final int SLICES = 64;
    private static final long SLICE_MILLIS = TimeUnit.SECONDS.toMillis(15);
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Clocks differ, so a row stays for this long after its end. */
    private static final long KEEP_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** The second is for what another node had read before, and wrote during the first. */
    private static final int PASSES_AFTER_CLEAR = 2;

    private final Database database;
    private final Rows rows;
    private final InstantSource clock;
    private final AtomicLong clearedTicket = new AtomicLong();
    private final AtomicInteger passesDue = new AtomicInteger();

    /** Slices follow the clock, so a node that never runs for long still gets round to all of them. */
    private long lastSlice;

    Cleaner(Database database, Rows rows, InstantSource clock) {
        this.database = database;
        this.rows = rows;
        this.clock = clock;
        this.lastSlice = clock.millis() / SLICE_MILLIS;
    }

    /** Every row up to that ticket is to go. Thread-safe. */
    void cleared(long ticket) {
        clearedTicket.accumulateAndGet(ticket, Math::max);
        passesDue.addAndGet(PASSES_AFTER_CLEAR);
    }

    /** Thread-safe. */
    boolean hasClearedRows() {
        return passesDue.get() > 0;
    }

    void deleteCleared(Runnable progress) throws Database.Down {
        int due = passesDue.get();
        if (due > 0) {
            for (int slice = 0; slice < SLICES; slice++) {
                delete(slice);
                progress.run();
            }
            passesDue.addAndGet(-Math.max(due - 1, 1));
        }
    }

    void deleteLapsed() throws Database.Down {
        long start = System.nanoTime();
        long due = clock.millis() / SLICE_MILLIS;
        lastSlice = Math.max(Math.min(lastSlice, due), due - SLICES);
        while (lastSlice < due && System.nanoTime() - start < TURN_NANOS) {
            delete(Math.floorMod(lastSlice + 1, SLICES));
            lastSlice++;
        }
    }

    private void delete(int slice) throws Database.Down {
        KeyRange range = new KeyRange(slice * KeyRange.END / SLICES, (slice + 1) * KeyRange.END / SLICES);
        long endedBefore = clock.millis() - KEEP_MILLIS;
        database.call(connection -> rows.delete(connection, range, endedBefore, clearedTicket.get()));
    }
}
