package dev.weir.internal.store;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The buckets of one owner, and the one place where they change. Both stores are made of these. Not thread-safe.
 *
 * <p>Outside the shard, everything in it is an <em>entry</em>: a meter, a key and a time. That is all that a backup or
 * a stored copy knows, so a member of an earlier release carries counts and places along as if they were buckets.
 */
public final class Shard {
    /** A lease for places whose holder cannot die apart from the shard. */
    public static final long NO_LEASE = Meter.MAX_DEBT;

    /** A count's entry has this much added, so that as a time it never passes. */
    private static final long COUNT_BASE = 1L << 62;

    /** A place's entry has a meter of this quota, whose id is the bucket and whose window is the weight. */
    private static final long PLACE = -1;

    /** Clocks differ, so a period's counts stay for this long after it. */
    private static final long KEEP_COUNTS_SECONDS = 3600;

    /** Receives entries. */
    public interface Entries {
        Entries IGNORED = (meter, key, time) -> {};

        void accept(Meter meter, long key, long time);
    }

    final Tables buckets = new Tables();

    /** Their time stands at zero, so that a count is its own debt. They are never evicted. */
    final Tables counts = new Tables();

    final Places places = new Places();
    final Refunds refunds = new Refunds();

    private final long leaseNanos;
    private int share = Integer.MAX_VALUE;

    public Shard(long leaseNanos) {
        this.leaseNanos = leaseNanos;
    }

    /** What of a charge may be given back, for a caller that takes it off by itself. */
    public long refundable(Charge charge, Balance receipt, long now) {
        return refunds.giveBack(charge, receipt, debt(charge.meter(), charge.key(), now), now);
    }

    /** Sets this shard's share of the store's cap. It holds for buckets, and apart from those for counts. */
    public void capAt(int shareOfCap) {
        // Keys do not spread evenly, so a shard keeps several standard deviations more than its share.
        share = shareOfCap + 8 * (int) Math.sqrt(shareOfCap);
        buckets.evictAbove(share);
    }

    public int size() {
        return buckets.used() + counts.used();
    }

    public Balance[] apply(Step step, long now, Entries changes) {
        return Steps.apply(step, charge -> this, now, changes);
    }

    public long debt(Meter meter, long key, long now) {
        return meter.refills() ? buckets.debt(meter, key, now) : counts.debt(meter, key, 0);
    }

    public void setDebt(Meter meter, long key, long debt, long now, Entries changes) {
        long time = (meter.refills() ? now : COUNT_BASE) + Math.min(debt, Meter.MAX_DEBT);
        put(meter, key, time, now);
        changes.accept(meter, key, time);
    }

    /** Makes this shard a copy that is as of the original's time; {@link #put} then brings the entries. */
    public void copyTime(long now) {
        refunds.missedUntil(now);
    }

    public void put(Meter meter, long key, long time, long now) {
        if (isPlace(meter)) {
            if (time > now) {
                places.hold(meter.id(), key, new Places.Place(meter.window(), time));
            } else {
                places.free(meter.id(), key);
            }
        } else if (meter.refills()) {
            buckets.put(meter, key, time, now);
        } else {
            counts.put(meter, key, Math.max(time - COUNT_BASE, 0), 0);
        }
    }

    /** Visits each bucket and count that has any debt, as a charge of that debt. */
    public void forEachDebt(long now, Consumer<Charge> visitor) {
        for (BucketTable table : tables()) {
            long time = table.meter.refills() ? now : 0;
            table.forEachLive(time, (key, fullAt) -> visitor.accept(Charge.plain(table.meter, key, fullAt - time)));
        }
    }

    /** Gives each bucket the greater of its debts here and in the other shard, and takes on its places. */
    public void absorb(Shard other, long theirNow, long now) {
        other.forEachDebt(theirNow, theirs -> {
            if (theirs.amount() > debt(theirs.meter(), theirs.key(), now)) {
                setDebt(theirs.meter(), theirs.key(), theirs.amount(), now, Entries.IGNORED);
            }
        });
        other.places.forEach((bucket, number, place) ->
                put(placeMeter(bucket, place.weight()), number, place.lapsesAt() - theirNow + now, now));
        refunds.missedUntil(now);
    }

    public void sweep(long now, long epochSecond) {
        buckets.compact(now, 0.25);
        counts.dropIf(meter -> meter.endEpochSecond() < epochSecond - KEEP_COUNTS_SECONDS);
        counts.compact(0, 0.25);
        places.sweep(now);
    }

    /** Requests that are running keep their places. */
    public void clear(long now) {
        buckets.dropIf(meter -> true);
        counts.dropIf(meter -> meter.endEpochSecond() != Meter.FOREVER);
        refunds.resetAll(now);
    }

    boolean hasRoomFor(Meter meter) {
        return meter.refills() || meter.endEpochSecond() == Meter.FOREVER || counts.used() < share;
    }

    void hold(Charge charge, long number, long now, Entries changes) {
        places.hold(charge.bucket(), number, new Places.Place(charge.amount(), now + leaseNanos));
        changes.accept(placeMeter(charge.bucket(), charge.amount()), number, now + leaseNanos);
    }

    void free(Charge charge, long number, long now, Entries changes) {
        if (number != Step.NO_PLACE && places.free(charge.bucket(), number)) {
            changes.accept(placeMeter(charge.bucket(), 1), number, now);
        }
    }

    List<BucketTable> tables() {
        return Stream.concat(buckets.all().stream(), counts.all().stream()).toList();
    }

    /** What an entry's time is above that in its table. */
    static long entryShift(Meter meter) {
        return meter.refills() ? 0 : COUNT_BASE;
    }

    static boolean isPlace(Meter meter) {
        return meter.quota() == PLACE;
    }

    static Meter placeMeter(long bucket, long weight) {
        return new Meter(bucket, PLACE, weight);
    }
}
