package dev.weir.internal.store;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Buckets in this process: a few shards, each behind its own lock. */
public final class LocalStore implements Store {
    private static final int MAX_SHARDS = 32;
    private static final int MIN_SHARE = 16_384;

    private final KeyHash keys = new PolynomialHash();
    private final Shard[] shards;
    private volatile Runnable onFormsChanged = () -> {};

    public LocalStore(int maxBuckets, LongSupplier nanoClock) {
        shards = new Shard[Math.max(1, Math.min(MAX_SHARDS, maxBuckets / MIN_SHARE))];
        for (int i = 0; i < shards.length; i++) {
            shards[i] = new Shard(nanoClock);
            shards[i].capAt(maxBuckets / shards.length + 1);
        }
    }

    @Override
    public KeyHash keys() {
        return keys;
    }

    @Override
    public int shardOf(long route) {
        return (int) ((((route * 0xBF58476D1CE4E5B9L) >>> 32) * shards.length) >>> 32);
    }

    @Override
    public long deadline() {
        return 0;
    }

    @Override
    public boolean apply(Operation operation, Charge step, long deadline) {
        shards[step.shard].apply(operation, step, Shard.Changes.IGNORED);
        return true;
    }

    @Override
    public boolean recallRefusal(Charge step) {
        return false;
    }

    @Override
    public boolean clear() {
        Arrays.stream(shards).forEach(Shard::clear);
        return true;
    }

    @Override
    public long sweep() {
        return Arrays.stream(shards).mapToLong(Shard::sweep).sum();
    }

    @Override
    public void announceFormsChanged() {
        onFormsChanged.run();
    }

    @Override
    public void onFormsChanged(Runnable action) {
        onFormsChanged = action;
    }

    @Override
    public StoreHealth health() {
        return new StoreHealth(false, 0, 0);
    }

    @Override
    public void close() {
        clear();
    }
}
