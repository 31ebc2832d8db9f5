package dev.weir.internal.cluster;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.topic.ITopic;
import dev.weir.internal.share.Transport;
import dev.weir.internal.work.Waits;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each shard is one entry of a map, and notices go through a topic of the same name. */
public final class HazelcastTransport implements Transport {
    private static final int OPEN_SECONDS = 5;

    private record Channels(HazelcastInstance member, ShardEntries entries, ITopic<long[]> topic, UUID subscription) {}

    private final Membership membership;
    private final String namespace;
    private final CompletableFuture<Channels> first = new CompletableFuture<>();
    private volatile @Nullable Channels channels;
    private volatile Consumer<long[]> listener = notice -> {};

    private HazelcastTransport(Membership membership, String namespace) {
        this.membership = membership;
        this.namespace = namespace;
    }

    /**
     * Takes over the membership.
     *
     * @throws IllegalStateException if the member is running and cannot hold the buckets
     */
    @SuppressWarnings("FutureReturnValueIgnored") // A member that never starts leaves the node in an outage.
    public static Transport open(Membership membership, String namespace) {
        HazelcastTransport transport = new HazelcastTransport(membership, namespace);
        membership.onReplaced(transport::connectAside);
        membership.member().thenAccept(transport::connectAside);
        if (membership.member().isDone() && Waits.upTo(TimeUnit.SECONDS.toNanos(OPEN_SECONDS), transport.first)) {
            try {
                transport.first.join();
            } catch (CompletionException e) {
                membership.close();
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }
        return transport;
    }

    @Override
    public CompletionStage<long[]> send(int shard, long[] batch) {
        Channels open = channels;
        if (open == null) {
            return first.thenCompose(opened -> send(shard, batch));
        }
        return open.entries.submit(shard, new BatchProcessor(batch));
    }

    @Override
    public void publish(long[] notice) {
        Channels open = channels;
        if (open != null && open.member.getLifecycleService().isRunning()) {
            open.topic.publishAsync(notice);
        }
    }

    @Override
    public void subscribe(Consumer<long[]> subscriber) {
        listener = subscriber;
    }

    @Override
    public boolean isLone() {
        return membership.isLone();
    }

    @Override
    public int members() {
        return membership.members();
    }

    @Override
    public boolean missesPeers() {
        return membership.missesPeers();
    }

    @Override
    public void close() {
        Channels open = channels;
        if (open != null && open.member.getLifecycleService().isRunning()) {
            Errand.runFor(() -> open.topic.removeMessageListener(open.subscription), OPEN_SECONDS);
        }
        membership.close();
    }

    /** Opening a map and a topic asks every member, of which one may hang. */
    private void connectAside(HazelcastInstance member) {
        Thread thread = Errand.thread("weir-errand", () -> {
            try {
                IMap<Integer, SharedShard> map = BucketMap.open(member, namespace);
                ITopic<long[]> topic = member.getTopic(map.getName());
                Channels opened = new Channels(
                        member,
                        new ShardEntries(member, map),
                        topic,
                        topic.addMessageListener(message -> listener.accept(message.getMessageObject())));
                channels = opened;
                first.complete(opened);
            } catch (RuntimeException e) {
                first.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
