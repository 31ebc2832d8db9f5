package dev.weir.internal.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.LongSupplier;

/** The unit of atomicity, and the one place where buckets change. Both stores are made of these. Thread-safe. */
public final class Shard {
    /** Hears of each bucket that a step changes. */
    public interface Changes {
        Changes IGNORED = (meter, key, fullAt) -> {};

        void changed(Meter meter, long key, long fullAt);
    }

    private final Tables tables = new Tables();
    private final Refunds refunds = new Refunds();
    private final ShardClock clock;

    public Shard(LongSupplier nanoClock) {
        this.clock = new ShardClock(nanoClock);
    }

    /** Sets this shard's share of the store's cap on buckets. */
    public synchronized void capAt(int share) {
        tables.capAt(share);
    }

    public synchronized void follow(LongSupplier nanoClock) {
        clock.follow(nanoClock);
    }

    public synchronized long now() {
        return clock.now();
    }

    /** Runs a step at the shard's present time. */
    public synchronized void apply(Operation operation, Charge step, Changes changes) {
        long now = clock.now();
        if (operation == Operation.GIVE_BACK || operation == Operation.RESET) {
            undo(operation, step, now, changes);
            return;
        }
        boolean fits = true;
        for (Charge charge = step; charge != null; charge = charge.next) {
            charge.debtNanos = tables.debt(charge, now);
            charge.atNanos = now;
            fits &= !charge.refused();
        }
        if (operation == Operation.TAKE && fits) {
            for (Charge charge = step; charge != null; charge = charge.next) {
                take(charge, now, changes);
            }
        } else if (operation != Operation.PEEK && step.gate && !step.refused()) {
            take(step, now, changes);
        }
    }

    /** Sets one bucket's debt to what is known from elsewhere. */
    public synchronized void setDebt(Meter meter, long key, long debtNanos) {
        long now = clock.now();
        tables.put(meter, key, now + debtNanos, now);
    }

    /** Makes this shard a copy that is as of the original's time; {@link #copy} then brings the changes. */
    public synchronized void copyTime(long now) {
        clock.set(now);
        refunds.forget(now);
    }

    public synchronized void copy(Meter meter, long key, long fullAt, long now) {
        tables.put(meter, key, fullAt, now);
    }

    /** Frees the memory of refilled buckets, and counts the others. */
    public synchronized int sweep() {
        return tables.compact(clock.now(), 0.25);
    }

    public synchronized void clear() {
        tables.clear();
        refunds.forget(clock.now());
    }

    /** Gives each bucket the greater of its debts here and in a shard that nobody else uses any more. */
    public synchronized void absorb(Shard other) {
        long theirNow = other.now();
        long now = clock.now();
        for (BucketTable table : other.tables.all()) {
            table.forEachLive(theirNow, (key, fullAt) -> {
                if (fullAt - theirNow > tables.debt(table.meter, key, now)) {
                    tables.put(table.meter, key, now + fullAt - theirNow, now);
                }
            });
        }
        refunds.forget(now);
    }

    /** Writes the time, then each limit with its live buckets. Part of the stored format. */
    public synchronized void writeTo(DataOutput out) throws IOException {
        long now = clock.now();
        out.writeLong(now);
        out.writeInt(tables.all().size());
        for (BucketTable table : tables.all()) {
            out.writeLong(table.meter.id());
            out.writeLong(table.meter.quota());
            out.writeLong(table.meter.windowNanos());
            out.writeInt(table.countLive(now));
            table.forEachLive(now, (key, fullAt) -> {
                out.writeLong(key);
                out.writeLong(fullAt);
            });
        }
    }

    /** Fills an empty shard. */
    public synchronized void readFrom(DataInput in) throws IOException {
        long now = in.readLong();
        copyTime(now);
        for (int limits = in.readInt(); limits > 0; limits--) {
            Meter meter = new Meter(in.readLong(), in.readLong(), in.readLong());
            int buckets = in.readInt();
            BucketTable table = tables.create(meter, buckets);
            for (int i = 0; i < buckets; i++) {
                tables.put(meter, in.readLong(), in.readLong(), now);
            }
            table.recentInserts = 0;
        }
    }

    private void take(Charge charge, long now, Changes changes) {
        charge.taken = true;
        if (charge.amountNanos > 0) {
            write(charge, charge.debtAfterNanos(), now, changes);
        }
    }

    private void undo(Operation operation, Charge step, long now, Changes changes) {
        for (Charge charge = step; charge != null; charge = charge.next) {
            long debt = tables.debt(charge, now);
            long left = 0;
            if (operation == Operation.RESET) {
                refunds.reset(charge, now);
            } else {
                left = Math.max(debt - refunds.giveBack(charge, now), 0);
            }
            if (left < debt) {
                write(charge, left, now, changes);
            }
        }
    }

    private void write(Charge charge, long debt, long now, Changes changes) {
        tables.put(charge, now + debt, now);
        changes.changed(charge.meter, charge.key, now + debt);
    }
}
