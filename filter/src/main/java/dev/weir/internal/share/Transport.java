package dev.weir.internal.share;

import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** How a node reaches the cluster. */
public interface Transport extends AutoCloseable {
    /**
     * Has the shard's owner run the batch, and its backup copy the result. It does not block. The batch may run more
     * than once, and may have run although the stage fails.
     */
    CompletionStage<long[]> send(int shard, long[] batch);

    /** Tells every node, this one too. Some may miss it. */
    void publish(long[] notice);

    void subscribe(Consumer<long[]> listener);

    /** Whether there is no cluster yet, since this node has never had a peer. */
    boolean isLone();

    int members();

    boolean missesPeers();

    @Override
    void close();
}
