package dev.weir.internal.cluster;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.spi.merge.MergingValue;
import com.hazelcast.spi.merge.SplitBrainMergePolicy;
import org.jspecify.annotations.Nullable;

/** When the halves of a split cluster meet again, each bucket keeps the later of its two times. */
public final class LaterTimeWins implements SplitBrainMergePolicy<Object, MergingValue<Object>, Object> {
    /** For Hazelcast. */
    public LaterTimeWins() {}

    @Override
    @SuppressWarnings("deprecation") // Hazelcast 5.3 has no other way to the value.
    public Object merge(MergingValue<Object> merging, @Nullable MergingValue<Object> existing) {
        SharedShard joining = (SharedShard) merging.getValue();
        if (existing == null) {
            return joining;
        }
        SharedShard staying = (SharedShard) existing.getValue();
        // Hazelcast backs the result up only if it differs from the existing value, so that one must stay as it is.
        return new SharedShard(staying.replica.mergedWith(joining.replica));
    }

    @Override
    public void writeData(ObjectDataOutput out) {}

    @Override
    public void readData(ObjectDataInput in) {}
}
