package dev.weir.internal.cluster;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.proxy.MapProxyImpl;
import com.hazelcast.spi.impl.SerializationServiceSupport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Runs a processor on a shard without blocking, and without a thread in between. In Hazelcast 5.7 {@code submitToKey}
 * passes each reply through the common pool, or on two cores through a new thread, which makes a round trip five times
 * as slow. So this calls what that method calls, where the running Hazelcast has it.
 */
final class ShardEntries {
    private final HazelcastInstance member;
    private final IMap<Integer, SharedShard> map;
    private volatile boolean direct = true;

    ShardEntries(HazelcastInstance member, IMap<Integer, SharedShard> map) {
        this.member = member;
        this.map = map;
    }

    CompletionStage<long[]> submit(int shard, BatchProcessor batch) {
        if (direct) {
            try {
                return submitDirectly(shard, batch);
            } catch (LinkageError | ClassCastException otherVersion) {
                direct = false;
            }
        }
        return map.submitToKey(shard, batch);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The reply carries the outcome.
    private CompletionStage<long[]> submitDirectly(int shard, BatchProcessor batch) {
        var serialization = ((SerializationServiceSupport) member).getSerializationService();
        CompletableFuture<Object> serialized = new CompletableFuture<>();
        CompletionStage<long[]> reply = serialized.thenApply(data -> serialization.<long[]>toObject(data));
        // On the owner itself the processor is not serialized, and so would not be told its member.
        batch.setHazelcastInstance(member);
        ((MapProxyImpl<Integer, SharedShard>) map)
                .executeOnKeyInternal(shard, batch)
                .whenCompleteAsync(
                        (data, failure) -> {
                            if (failure == null) {
                                serialized.complete(data);
                            } else {
                                serialized.completeExceptionally(failure);
                            }
                        },
                        Runnable::run);
        return reply;
    }
}
