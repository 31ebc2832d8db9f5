package dev.weir.internal.cluster;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.internal.share.Replica;
import java.util.concurrent.Callable;

/** Asks a member for its format version. A member without Weir's classes fails to run it. */
public final class VersionProbe implements Callable<Integer>, DataSerializable {
    /** For Hazelcast. */
    public VersionProbe() {}

    @Override
    public Integer call() {
        return Replica.FORMAT;
    }

    @Override
    public void writeData(ObjectDataOutput out) {}

    @Override
    public void readData(ObjectDataInput in) {}
}
