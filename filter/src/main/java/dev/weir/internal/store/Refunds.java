package dev.weir.internal.store;

import java.util.ArrayDeque;
import java.util.Iterator;

/**
 * Works out how much of a charge may be given back.
 *
 * <p>A charge refills while it is out, once the debt in front of it has. Giving back the part that has refilled would
 * take it off later charges and so add allowance. The debt in front also shrinks when earlier charges are given back,
 * so recent give-backs are logged. Where the log does not reach back far enough, all of that debt is presumed gone,
 * which errs against the client by no more than the time that the charge was out.
 */
final class Refunds {
    private static final int LOG_SIZE = 1024;

    /** A reset is logged as a give-back of everything, taken before anything else. */
    private record Entry(long meterId, long key, long takenAt, long givenAt, long amountNanos, boolean reset) {}

    private final ArrayDeque<Entry> log = new ArrayDeque<>();
    private long incompleteUntil = -1;

    /** Returns the nanoseconds to take off the charge's bucket. */
    long giveBack(Charge charge, long now) {
        long inFront = charge.atNanos > incompleteUntil ? charge.debtNanos : 0;
        for (Iterator<Entry> newestFirst = log.descendingIterator(); newestFirst.hasNext(); ) {
            Entry entry = newestFirst.next();
            if (entry.givenAt < charge.atNanos) {
                break;
            }
            if (entry.key == charge.key && entry.meterId == charge.meter.id() && entry.takenAt <= charge.atNanos) {
                if (entry.reset && entry.givenAt > charge.atNanos) {
                    return 0;
                }
                inFront -= entry.amountNanos;
            }
        }
        long refilled = Math.max(now - charge.atNanos - Math.max(inFront, 0), 0);
        long amount = Math.max(charge.amountNanos - refilled, 0);
        append(new Entry(charge.meter.id(), charge.key, charge.atNanos, now, amount, false));
        return amount;
    }

    void reset(Charge charge, long now) {
        append(new Entry(charge.meter.id(), charge.key, Long.MIN_VALUE, now, 0, true));
    }

    /** Give-backs up to now may have happened where this log did not see them. */
    void forget(long now) {
        log.clear();
        incompleteUntil = now;
    }

    private void append(Entry entry) {
        if (log.size() == LOG_SIZE) {
            incompleteUntil = log.removeFirst().givenAt;
        }
        log.addLast(entry);
    }
}
