package dev.weir.internal.store;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out how much of a charge may be given back. Not thread-safe.
 *
 * <p>A charge refills while it is out, once the debt in front of it has. Giving back the part that has refilled would
 * take it off later charges and so add allowance. The debt in front also shrinks when earlier charges are given back,
 * so a give-back that has charges behind it is logged with its bucket. Where the log does not reach back far enough,
 * all of that debt is presumed gone, which errs against the client by no more than the time that the charge was out.
 */
final class Refunds {
    private static final int MAX_BUCKETS = 4096;
    private static final int MAX_ENTRIES = 64;

    private record Entry(long takenAt, long givenAt, long amount) {}

    private static final class Log {
        final ArrayDeque<Entry> entries = new ArrayDeque<>(2);
        long incompleteUntil = -1;
        long resetAt = -1;
    }

    /** The least recently written first. */
    private final Map<Long, Log> logs = new LinkedHashMap<>();

    /** Until when meters count as refunding, by the low bits of their ids. */
    private final long[] refundingUntil = new long[256];

    private long incompleteUntil = -1;
    private long clearedAt = -1;

    boolean seenUnder(Meter meter, long now) {
        return now < refundingUntil[slot(meter)];
    }

    /** Returns the amount to take off the charge's bucket, whose debt is as given. */
    long giveBack(Charge charge, Balance receipt, long debt, long now) {
        refundingUntil[slot(charge.meter())] = now + Balance.REFUNDING_NANOS;
        long takenAt = receipt.atNanos();
        Log log = logs.get(charge.bucket());
        if (takenAt <= clearedAt || (log != null && takenAt <= log.resetAt)) {
            return 0;
        } else if (!charge.meter().refills()) {
            return charge.amount();
        }
        boolean complete = takenAt > incompleteUntil && (log == null || takenAt > log.incompleteUntil);
        long inFront = complete ? Math.max(receipt.debt() - givenInFront(log, takenAt), 0) : 0;
        long refilled = Math.max(now - takenAt - inFront, 0);
        long amount = Math.max(charge.amount() - refilled, 0);
        boolean lastInLine = complete && now + debt <= takenAt + inFront + charge.amount();
        if (amount > 0 && !lastInLine) {
            log = logOf(charge);
            if (log.entries.size() == MAX_ENTRIES) {
                log.incompleteUntil = log.entries.removeFirst().givenAt;
            }
            log.entries.addLast(new Entry(takenAt, now, amount));
        }
        return amount;
    }

    void reset(Charge charge, long now) {
        logOf(charge).resetAt = now;
    }

    void resetAll(long now) {
        logs.clear();
        clearedAt = now;
    }

    /** Give-backs up to now may have happened where this log did not see them. */
    void missedUntil(long now) {
        incompleteUntil = now;
    }

    private static long givenInFront(@Nullable Log log, long takenAt) {
        return log == null
                ? 0
                : log.entries.stream()
                        .filter(entry -> entry.takenAt <= takenAt && entry.givenAt >= takenAt)
                        .mapToLong(Entry::amount)
                        .sum();
    }

    private Log logOf(Charge charge) {
        Log log = requireNonNullElse(logs.remove(charge.bucket()), new Log());
        if (logs.size() == MAX_BUCKETS) {
            Iterator<Log> oldestFirst = logs.values().iterator();
            Log dropped = oldestFirst.next();
            oldestFirst.remove();
            clearedAt = Math.max(clearedAt, dropped.resetAt);
            dropped.entries.forEach(entry -> incompleteUntil = Math.max(incompleteUntil, entry.givenAt));
        }
        logs.put(charge.bucket(), log);
        return log;
    }

    private static int slot(Meter meter) {
        return (int) meter.id() & 0xFF;
    }
}
