package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Shard;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Brings a backup up to date with finished state, so that it repeats no decision. Its words are the batch's header, the
 * shard's time, flags, and for each changed bucket the meter, the key and the time at which it is full.
 */
@SuppressWarnings("serial") // Hazelcast serializes it as DataSerializable.
public final class BackupProcessor
        implements EntryProcessor<Integer, SharedShard, long[]>, DataSerializable, HazelcastInstanceAware {
    private static final int SWEPT = 1;
    private static final int CLEARED = 2;

    private long[] words;
    private long[] reply;
    private transient @Nullable HazelcastInstance member;

    /** For Hazelcast. */
    public BackupProcessor() {
        this(new long[0], new long[0]);
    }

    private BackupProcessor(long[] words, long[] reply) {
        this.words = words;
        this.reply = reply;
    }

    @Override
    public long @Nullable [] process(Map.Entry<Integer, SharedShard> entry) {
        LongBuffer in = LongBuffer.wrap(words);
        long version = in.get();
        if (version != Wire.VERSION) {
            throw Mismatch.ofVersion(version);
        }
        SharedShard shared = SharedShard.of(entry, (int) in.get(), member);
        shared.shard.capAt((int) in.get());
        long sender = in.get();
        long sequence = in.get();
        long now = in.get();
        long flags = in.get();
        shared.shard.copyTime(now);
        if ((flags & CLEARED) != 0) {
            shared.shard.clear();
        }
        while (in.hasRemaining()) {
            shared.shard.copy(Wire.readMeter(in), in.get(), in.get(), now);
        }
        if ((flags & SWEPT) != 0) {
            shared.sweep();
        }
        shared.lastReplies.put(sender, new SharedShard.LastReply(sequence, now, reply));
        entry.setValue(shared);
        return null;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        out.writeLongArray(words);
        out.writeLongArray(reply);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        words = requireNonNull(in.readLongArray());
        reply = requireNonNull(in.readLongArray());
    }

    /** Collects what one batch changes. */
    static final class Builder implements Shard.Changes {
        private final long[] batch;
        private Words buckets;
        private int flags;

        Builder(long[] batch) {
            this.batch = batch;
            this.buckets = new Words(batch.length);
        }

        @Override
        public void changed(Meter meter, long key, long fullAt) {
            buckets.add(meter);
            buckets.add(key);
            buckets.add(fullAt);
        }

        void swept() {
            flags |= SWEPT;
        }

        void cleared() {
            flags |= CLEARED;
            buckets = new Words(0);
        }

        boolean any() {
            return flags != 0 || buckets.size() > 0;
        }

        BackupProcessor build(long now, long[] reply) {
            Words words = new Words(Wire.BATCH_HEADER + 2 + buckets.size());
            words.add(Arrays.copyOf(batch, Wire.BATCH_HEADER));
            words.add(now);
            words.add(flags);
            words.add(buckets.toArray());
            return new BackupProcessor(words.toArray(), reply);
        }
    }
}
