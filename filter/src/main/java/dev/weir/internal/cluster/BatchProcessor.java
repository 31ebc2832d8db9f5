package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.internal.share.Replica;
import java.io.IOException;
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
        SharedShard shared = SharedShard.of(entry, member);
        Replica.Result result = shared.replica.run(batch);
        long[] changes = result.backup();
        backup = changes == null ? null : new BackupProcessor(changes, result.reply());
        if (changes != null) {
            entry.setValue(shared);
        }
        return result.reply();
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
