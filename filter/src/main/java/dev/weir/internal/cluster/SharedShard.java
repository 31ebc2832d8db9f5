package dev.weir.internal.cluster;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.internal.share.Replica;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The value of one map entry. Nodes of other releases know this class and the two processors by name. */
public final class SharedShard implements DataSerializable, HazelcastInstanceAware {
    /** Where in a member's user context a clock of the application's lies. */
    static final String CLOCK = "dev.weir.clock";

    private static final LongSupplier SYSTEM_CLOCK = System::nanoTime;

    final Replica replica;

    /** For Hazelcast. */
    public SharedShard() {
        this(new Replica(SYSTEM_CLOCK));
    }

    SharedShard(Replica replica) {
        this.replica = replica;
    }

    /** The entry's shard, new if it has none, running on that member's clock. */
    static SharedShard of(Map.Entry<Integer, SharedShard> entry, @Nullable HazelcastInstance member) {
        SharedShard shared = Objects.requireNonNullElseGet(entry.getValue(), SharedShard::new);
        if (member != null) {
            shared.setHazelcastInstance(member);
        }
        return shared;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        replica.follow((LongSupplier) member.getUserContext().getOrDefault(CLOCK, SYSTEM_CLOCK));
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        replica.writeTo(out);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        replica.readFrom(in);
    }
}
