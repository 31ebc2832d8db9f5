package dev.weir.internal.cluster;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Shard;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** One shard's owner and backup, with a clock that stands still and no network between them. */
final class Replicas {
    static final int SHARDS = 4;
    static final Meter FIVE_A_MINUTE = Meter.named("login", 5, Duration.ofMinutes(1));

    final AtomicLong clock = new AtomicLong();
    final Map.Entry<Integer, SharedShard> owner = emptyShard();
    final Map.Entry<Integer, SharedShard> backup = emptyShard();

    static Charge unit(long key) {
        return new Charge(FIVE_A_MINUTE, key, FIVE_A_MINUTE.intervalNanos(), FIVE_A_MINUTE.unitCapacityNanos());
    }

    static BatchProcessor batch(long sender, long sequence, long[]... steps) {
        Words words = new Words(0);
        words.add(new long[] {Wire.VERSION, SHARDS, 1000, sender, sequence});
        Arrays.stream(steps).forEach(words::add);
        return new BatchProcessor(words.toArray());
    }

    static long unitsSpent(SharedShard shared, long key) {
        Charge charge = unit(key);
        shared.shard.apply(Operation.PEEK, charge, Shard.Changes.IGNORED);
        return FIVE_A_MINUTE.unitsIn(charge.debtNanos);
    }

    /** Runs the batch as Hazelcast does, and returns the reply. */
    long[] run(BatchProcessor batch) {
        long[] reply = batch.process(owner);
        if (batch.getBackupProcessor() != null) {
            batch.getBackupProcessor().process(backup);
        }
        return reply;
    }

    private Map.Entry<Integer, SharedShard> emptyShard() {
        SharedShard shared = new SharedShard();
        shared.shardCount = SHARDS;
        shared.follow(clock::get);
        return new AbstractMap.SimpleEntry<>(0, shared);
    }
}
