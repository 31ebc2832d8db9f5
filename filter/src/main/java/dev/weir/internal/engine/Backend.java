package dev.weir.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.weir.internal.cluster.Clusters;
import dev.weir.internal.cluster.HazelcastTransport;
import dev.weir.internal.cluster.Membership;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.StoreSettings;
import dev.weir.internal.durable.Connector;
import dev.weir.internal.durable.DurableStore;
import dev.weir.internal.share.Notices;
import dev.weir.internal.share.SharedStore;
import dev.weir.internal.share.Transport;
import dev.weir.internal.store.LocalStore;
import dev.weir.internal.store.Store;
import dev.weir.internal.work.Chores;
import java.time.InstantSource;
import java.util.ArrayList;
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
        Connector connector = connector(terms.database(), extensions);
        InstantSource clock = requireNonNullElse(extensions.clock, InstantSource.system());
        Membership membership = Clusters.join(terms.cluster(), settings.namespace(), extensions.hazelcast, customClock);
        if (membership == null) {
            Store local = new LocalStore(terms.maxBuckets(), customClock);
            Backend backend = new Backend(
                    local,
                    null,
                    "this process (ratelimit.cluster.members shares them between nodes)",
                    List.of(local::close));
            return connector == null
                    ? backend
                    : backend.keptIn(new DurableStore.Terms(
                            connector, settings.namespace(), terms.maxBuckets(), () -> 1, clock));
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
        backend.closeIfFails(shared::awaitCluster);
        return connector == null
                ? backend
                : backend.keptIn(new DurableStore.Terms(
                        connector, settings.namespace(), terms.maxBuckets(), shared::shardCount, clock));
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }

    /** A data source from code takes the setting's place. */
    private static @Nullable Connector connector(@Nullable String setting, Extensions extensions) {
        if (extensions.dataSource != null) {
            return Connector.of(extensions.dataSource);
        }
        return setting == null || setting.equals("none") ? null : Connector.of(setting, extensions.dataSourceBeans);
    }

    private Backend keptIn(DurableStore.Terms terms) {
        DurableStore durable = new DurableStore(store, terms);
        List<Runnable> all = new ArrayList<>();
        if (store instanceof SharedStore shared) {
            shared.showTo(durable);
            all.add(shared::awaitConfirmed);
        }
        all.add(durable::close);
        all.addAll(closers);
        Backend kept = new Backend(
                durable,
                notices,
                description + ". Calendar quotas, bans and limits of an hour or more are also kept in "
                        + terms.connector().description,
                all);
        kept.closeIfFails(durable::start);
        return kept;
    }

    private void closeIfFails(Runnable starting) {
        try {
            starting.run();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }
}
