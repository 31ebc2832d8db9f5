package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.internal.store.Charge;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one sender's batch on the member that owns the shard. */
@SuppressWarnings("serial") // Hazelcast serializes it as DataSerializable.
public final class BatchProcessor
        implements EntryProcessor<Integer, SharedShard, long[]>, DataSerializable, HazelcastInstanceAware {
    private long[] batch;
    private transient @Nullable HazelcastInstance member;
    private transient @Nullable BackupProcessor backup;

    /** For Hazelcast. */
    public BatchProcessor() {
        this(new long[0]);
    }

    BatchProcessor(long[] batch) {
        this.batch = batch;
    }

    @Override
    public long[] process(Map.Entry<Integer, SharedShard> entry) {
        backup = null;
        LongBuffer in = LongBuffer.wrap(batch);
        if (in.get() != Wire.VERSION) {
            return new long[] {Wire.VERSION, 0};
        }
        int shardCount = (int) in.get();
        SharedShard shared = SharedShard.of(entry, shardCount, member);
        if (shared.shardCount != shardCount) {
            return new long[] {Wire.VERSION, shared.shardCount};
        }
        shared.shard.capAt((int) in.get());
        long sender = in.get();
        long sequence = in.get();
        SharedShard.LastReply last = shared.lastReplies.get(sender);
        if (last != null && sequence <= last.sequence()) {
            return last.words();
        }

        BackupProcessor.Builder changes = new BackupProcessor.Builder(batch);
        long[] reply = run(in, shared, changes);
        // A batch that changed nothing can safely run again, so it needs neither a kept reply nor a backup.
        // An empty one is a probe, which must not succeed while the backup's member hangs.
        if (changes.any() || batch.length == Wire.BATCH_HEADER) {
            long now = shared.shard.now();
            shared.lastReplies.put(sender, new SharedShard.LastReply(sequence, now, reply));
            backup = changes.build(now, reply);
            entry.setValue(shared);
        }
        return reply;
    }

    private static long[] run(LongBuffer in, SharedShard shared, BackupProcessor.Builder changes) {
        Words reply = new Words(Wire.REPLY_HEADER + in.remaining() / 3);
        reply.add(Wire.VERSION);
        reply.add(shared.shardCount);
        while (in.hasRemaining()) {
            long header = in.get();
            switch (Wire.kind(header)) {
                case Wire.SWEEP -> {
                    reply.add(shared.sweep());
                    changes.swept();
                }
                case Wire.CLEAR -> {
                    shared.shard.clear();
                    reply.add(0);
                    changes.cleared();
                }
                default -> {
                    Charge step = Wire.readStep(header, in);
                    shared.shard.apply(Wire.operation(header), step, changes);
                    Wire.writeAnswer(step, reply);
                }
            }
        }
        return reply.toArray();
    }

    @Override
    public @Nullable EntryProcessor<Integer, SharedShard, long[]> getBackupProcessor() {
        return backup;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        out.writeLongArray(batch);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        batch = requireNonNull(in.readLongArray());
    }
}
