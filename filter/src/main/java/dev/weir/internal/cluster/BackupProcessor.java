package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings the backup of a shard up to date with what a batch changed. */
@SuppressWarnings("serial") // Hazelcast serializes it as DataSerializable.
public final class BackupProcessor
        implements EntryProcessor<Integer, SharedShard, long[]>, DataSerializable, HazelcastInstanceAware {
    private long[] words;
    private long[] reply;
    private transient @Nullable HazelcastInstance member;

    /** For Hazelcast. */
    public BackupProcessor() {
        this(new long[0], new long[0]);
    }

    BackupProcessor(long[] words, long[] reply) {
        this.words = words;
        this.reply = reply;
    }

    @Override
    public long @Nullable [] process(Map.Entry<Integer, SharedShard> entry) {
        SharedShard shared = SharedShard.of(entry, member);
        shared.replica.copy(words, reply);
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
}
