package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.internal.store.Shard;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The value of one map entry: a shard, and each sender's last reply. When an owner dies after its backup has applied a
 * batch, Hazelcast runs that batch again on the backup, and the kept reply stops it from being charged twice.
 */
public final class SharedShard implements DataSerializable, HazelcastInstanceAware {
    /** Where in a member's user context a clock of the application's lies. */
    static final String CLOCK = "dev.weir.clock";

    private static final LongSupplier SYSTEM_CLOCK = System::nanoTime;

    /** Well past the time for which Hazelcast retries a call. */
    private static final long KEEP_REPLIES_NANOS = TimeUnit.MINUTES.toNanos(10);

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once it is here.
    record LastReply(long sequence, long atNanos, long[] words) {}

    final Shard shard = new Shard(SYSTEM_CLOCK);
    final Map<Long, LastReply> lastReplies = new ConcurrentHashMap<>();
    int shardCount;
    private LongSupplier clock = SYSTEM_CLOCK;

    /** For Hazelcast. */
    public SharedShard() {}

    /** The entry's shard, new if it has none, running on that member's clock. */
    static SharedShard of(Map.Entry<Integer, SharedShard> entry, int shardCount, @Nullable HazelcastInstance member) {
        SharedShard shared = entry.getValue();
        if (shared == null) {
            shared = new SharedShard();
            shared.shardCount = shardCount;
        }
        if (member != null) {
            shared.setHazelcastInstance(member);
        }
        return shared;
    }

    /** A new shard in which each bucket has the later of its two times, and each sender the later reply. */
    SharedShard mergedWith(SharedShard other) {
        SharedShard merged = new SharedShard();
        merged.shardCount = shardCount;
        merged.follow(clock);
        merged.shard.copyTime(Math.max(shard.now(), other.shard.now()));
        for (SharedShard half : List.of(this, other)) {
            merged.shard.absorb(half.shard);
            half.lastReplies.forEach((sender, reply) ->
                    merged.lastReplies.merge(sender, reply, (a, b) -> a.sequence() > b.sequence() ? a : b));
        }
        return merged;
    }

    int sweep() {
        long now = shard.now();
        lastReplies.values().removeIf(reply -> now - reply.atNanos > KEEP_REPLIES_NANOS);
        return shard.sweep();
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        follow((LongSupplier) member.getUserContext().getOrDefault(CLOCK, SYSTEM_CLOCK));
    }

    void follow(LongSupplier nanoClock) {
        clock = nanoClock;
        shard.follow(nanoClock);
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        out.writeInt(Wire.VERSION);
        out.writeInt(shardCount);
        shard.writeTo(out);
        Map<Long, LastReply> replies = new TreeMap<>(lastReplies);
        out.writeInt(replies.size());
        for (Map.Entry<Long, LastReply> reply : replies.entrySet()) {
            out.writeLong(reply.getKey());
            out.writeLong(reply.getValue().sequence);
            out.writeLong(reply.getValue().atNanos);
            out.writeLongArray(reply.getValue().words);
        }
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        int version = in.readInt();
        if (version != Wire.VERSION) {
            throw new IOException(Mismatch.ofVersion(version).getMessage());
        }
        shardCount = in.readInt();
        shard.readFrom(in);
        for (int senders = in.readInt(); senders > 0; senders--) {
            lastReplies.put(
                    in.readLong(), new LastReply(in.readLong(), in.readLong(), requireNonNull(in.readLongArray())));
        }
    }
}
