package dev.weir.internal.engine;

import dev.weir.internal.cluster.Clusters;
import dev.weir.internal.cluster.HazelcastTransport;
import dev.weir.internal.cluster.Membership;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.StoreSettings;
import dev.weir.internal.share.Notices;
import dev.weir.internal.share.SharedStore;
import dev.weir.internal.share.Transport;
import dev.weir.internal.store.LocalStore;
import dev.weir.internal.store.Store;
import dev.weir.internal.work.Chores;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The store that the settings ask for, with what it runs on. */
final class Backend implements AutoCloseable {
    final Store store;

    /** Null in the process. */
    final @Nullable Notices notices;

    /** Where the buckets are, to follow the word "in". */
    final String description;

    /** What to close, in order. */
    private final List<Runnable> closers;

    private Backend(Store store, @Nullable Notices notices, String description, List<Runnable> closers) {
        this.store = store;
        this.notices = notices;
        this.description = description;
        this.closers = closers;
    }

    /** @param customClock null for the system's monotonic clock */
    static Backend open(Settings settings, Extensions extensions, @Nullable LongSupplier customClock) {
        StoreSettings terms = settings.store();
        if (extensions.hazelcast != null && terms.cluster().isSet()) {
            throw new IllegalArgumentException(
                    "The builder was given a Hazelcast instance, so ratelimit.cluster.* cannot name another.");
        }
        Membership membership = Clusters.join(terms.cluster(), settings.namespace(), extensions.hazelcast, customClock);
        if (membership == null) {
            Store local = new LocalStore(terms.maxBuckets(), customClock, false);
            return new Backend(
                    local,
                    null,
                    "this process (ratelimit.cluster.members shares them between nodes)",
                    List.of(local::close));
        }
        Transport transport = HazelcastTransport.open(membership, settings.namespace());
        Notices notices = Notices.over(transport);
        Chores sender = new Chores("weir-sender");
        SharedStore shared = SharedStore.open(
                transport,
                notices,
                sender,
                new SharedStore.Terms(
                        terms.timeout(),
                        terms.onFailure(),
                        terms.maxBuckets(),
                        terms.cluster().chosenShards()),
                customClock == null ? System::nanoTime : customClock);
        Backend backend = new Backend(
                shared, notices, membership.describe(), List.of(shared::close, sender::close, transport::close));
        try {
            shared.awaitCluster();
            return backend;
        } catch (RuntimeException e) {
            backend.close();
            throw e;
        }
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
