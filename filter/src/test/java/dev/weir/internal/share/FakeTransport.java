package dev.weir.internal.share;

import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A transport whose batches go wherever the test says. Notices reach every node at once. */
public final class FakeTransport implements Transport {
    private final List<Consumer<long[]>> listeners;
    private final BiFunction<Integer, long[], CompletionStage<long[]>> owner;
    public volatile boolean lone;

    /** Null for as many as listen. */
    volatile Integer members;

    public FakeTransport(List<Consumer<long[]>> listeners, BiFunction<Integer, long[], CompletionStage<long[]>> owner) {
        this.listeners = listeners;
        this.owner = owner;
    }

    @Override
    public CompletionStage<long[]> send(int shard, long[] batch) {
        return owner.apply(shard, batch);
    }

    @Override
    public void publish(long[] notice) {
        listeners.forEach(listener -> listener.accept(notice));
    }

    @Override
    public void subscribe(Consumer<long[]> listener) {
        listeners.add(listener);
    }

    @Override
    public boolean isLone() {
        return lone;
    }

    @Override
    public int members() {
        return members != null ? members : listeners.size();
    }

    @Override
    public boolean missesPeers() {
        return false;
    }

    @Override
    public void close() {}
}
