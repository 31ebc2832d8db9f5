package dev.weir.internal.share;

import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Shard;
import dev.weir.internal.store.ShardClock;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.StoredShard;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One shard on its owner or its backup, with each sender's last reply. When an owner dies after its backup has copied a
 * batch's result, the batch is sent again, and the kept reply stops it from being charged twice. Thread-safe.
 */
public final class Replica {
    /** Covers the stored replica, what a backup is sent, and how keys are hashed and sharded. */
    public static final int FORMAT = 1;

    /** A place's holder renews it several times within this. */
    static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(12);

    /** Well past the time for which a batch is sent again. */
    private static final long KEEP_REPLIES_NANOS = TimeUnit.MINUTES.toNanos(10);

    /** Every node asks for sweeps, and one will do for all. */
    private static final long SWEEP_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final int SWEPT = 1;
    private static final int CLEARED = 2;
    private static final int FLAG_BITS = 8;
    private static final int BACKUP_HEADER = Wire.BATCH_HEADER + 2;

    /**
     * What running a batch gave.
     *
     * @param backup finished state, so that the backup repeats no decision: the batch's header, the shard's time, flags
     *     with a sweep's epoch second above them, and each entry that changed. Null if nothing did.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Result(long[] reply, long @Nullable [] backup) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once it is here.
    private record LastReply(long sequence, long atNanos, long[] words) {}

    private final Shard shard = new Shard(LEASE_NANOS);
    private final Map<Long, LastReply> lastReplies = new HashMap<>();
    private final ShardClock clock;
    private LongSupplier nanoClock;

    /** Zero until the first batch says. */
    private int shardCount;

    private long sweptAt = -SWEEP_PAUSE_NANOS;

    public Replica(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.clock = new ShardClock(nanoClock);
    }

    /** Goes on by another member's clock. */
    public synchronized void follow(LongSupplier other) {
        nanoClock = other;
        clock.follow(other);
    }

    public synchronized Result run(long[] batch) {
        LongBuffer in = LongBuffer.wrap(batch);
        Wire wire = Wire.of(in.get());
        if (wire == null) {
            return new Result(new long[] {Wire.SECOND.version, 0}, null);
        } else if (!adopt((int) in.get())) {
            return new Result(new long[] {wire.version, shardCount}, null);
        }
        shard.capAt((int) in.get());
        long sender = in.get();
        long sequence = in.get();
        LastReply last = lastReplies.get(sender);
        if (last != null && sequence <= last.sequence) {
            long[] replay = last.words.clone();
            if (replay[0] == Wire.SECOND.version) {
                replay[Wire.REPLAY_FLAG] = 1;
            }
            return new Result(replay, null);
        }
        Result result = runSteps(wire, in);
        lastReplies.put(sender, new LastReply(sequence, clock.now(), result.reply));
        return result;
    }

    /** Brings a backup up to date. */
    public synchronized void copy(long[] backup, long[] reply) {
        LongBuffer in = LongBuffer.wrap(backup);
        long format = in.get();
        if (format != FORMAT) {
            throw Mismatch.ofVersion(format);
        }
        adopt((int) in.get());
        shard.capAt((int) in.get());
        long sender = in.get();
        long sequence = in.get();
        long now = in.get();
        long flags = in.get();
        clock.set(now);
        shard.copyTime(now);
        if ((flags & CLEARED) != 0) {
            shard.clear(now - 1);
        }
        while (in.hasRemaining()) {
            shard.put(Wire.readMeter(in), in.get(), in.get(), now);
        }
        if ((flags & SWEPT) != 0) {
            sweep(now, flags >> FLAG_BITS);
        }
        lastReplies.put(sender, new LastReply(sequence, now, reply));
    }

    /**
     * A new replica in which each bucket has the greater of its two debts, and each sender the later reply. Halves with
     * different shard counts cannot be merged. The greater count then stays, since it is the one that was chosen.
     */
    public Replica mergedWith(Replica other) {
        if (shardCount != other.shardCount) {
            return shardCount > other.shardCount ? this : other;
        }
        Replica merged = new Replica(nanoClock);
        merged.shardCount = shardCount;
        merged.clock.set(Math.max(clock.now(), other.clock.now()));
        for (Replica half : List.of(this, other)) {
            half.addTo(merged);
        }
        return merged;
    }

    public synchronized void writeTo(DataOutput out) throws IOException {
        out.writeInt(FORMAT);
        out.writeInt(shardCount);
        StoredShard.write(shard, clock.now(), out);
        out.writeInt(lastReplies.size());
        for (Map.Entry<Long, LastReply> reply : new TreeMap<>(lastReplies).entrySet()) {
            out.writeLong(reply.getKey());
            out.writeLong(reply.getValue().sequence);
            out.writeLong(reply.getValue().atNanos);
            out.writeInt(reply.getValue().words.length);
            for (long word : reply.getValue().words) {
                out.writeLong(word);
            }
        }
    }

    /** Fills a new replica. */
    public synchronized void readFrom(DataInput in) throws IOException {
        int format = in.readInt();
        if (format != FORMAT) {
            throw new IOException(Mismatch.ofVersion(format).getMessage());
        }
        shardCount = in.readInt();
        clock.set(StoredShard.read(in, shard));
        for (int senders = in.readInt(); senders > 0; senders--) {
            long sender = in.readLong();
            LastReply reply = new LastReply(in.readLong(), in.readLong(), new long[in.readInt()]);
            for (int i = 0; i < reply.words.length; i++) {
                reply.words[i] = in.readLong();
            }
            lastReplies.put(sender, reply);
        }
    }

    private synchronized void addTo(Replica merged) {
        merged.shard.absorb(shard, clock.now(), merged.clock.now());
        lastReplies.forEach(
                (sender, reply) -> merged.lastReplies.merge(sender, reply, (a, b) -> a.sequence > b.sequence ? a : b));
    }

    private boolean adopt(int count) {
        shardCount = shardCount == 0 ? count : shardCount;
        return shardCount == count;
    }

    private Result runSteps(Wire wire, LongBuffer in) {
        // A probe has no step. It must not succeed while the backup's member hangs.
        boolean probe = !in.hasRemaining();
        Words reply = new Words(8 + in.remaining() / 2).add(wire.version).add(shardCount);
        if (wire == Wire.SECOND) {
            reply.add(0).add(0);
        }
        Words backup = new Words(BACKUP_HEADER + in.remaining()).add(FORMAT);
        for (int i = 1; i < BACKUP_HEADER; i++) {
            backup.add(i < Wire.BATCH_HEADER ? in.get(i) : 0);
        }
        Shard.Entries changes = (meter, key, time) -> backup.add(meter).add(key).add(time);
        long flags = 0;
        while (in.hasRemaining()) {
            Step step = wire.readStep(in);
            long now = clock.now();
            if (step.operation() == Operation.CLEAR) {
                shard.clear(now);
                backup.keepFirst(BACKUP_HEADER);
                flags |= CLEARED;
            } else if (step.operation() == Operation.SWEEP && now - sweptAt >= SWEEP_PAUSE_NANOS) {
                sweep(now, step.argument());
                flags |= SWEPT | step.argument() << FLAG_BITS;
            }
            reply.add(step.operation() == Operation.SWEEP ? shard.size() : step.charges().length == 0 ? 0 : now);
            wire.write(step, shard.apply(step, now, changes), reply);
            clock.after(step.operation());
        }
        long[] replied = reply.toArray();
        if (wire == Wire.SECOND) {
            replied[2] = shard.size();
        }
        if (!probe && flags == 0 && backup.size() == BACKUP_HEADER) {
            return new Result(replied, null);
        }
        long[] copied = backup.toArray();
        copied[Wire.BATCH_HEADER] = clock.now();
        copied[Wire.BATCH_HEADER + 1] = flags;
        return new Result(replied, copied);
    }

    private void sweep(long now, long epochSecond) {
        sweptAt = now;
        lastReplies.values().removeIf(reply -> now - reply.atNanos > KEEP_REPLIES_NANOS);
        shard.sweep(now, epochSecond);
    }
}
