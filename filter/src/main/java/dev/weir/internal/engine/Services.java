package dev.weir.internal.engine;

import dev.weir.internal.cluster.ClusterStore;
import dev.weir.internal.cluster.Membership;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.StoreSettings;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.FormDirectory;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.manage.Metrics;
import dev.weir.internal.store.LocalStore;
import dev.weir.internal.store.Store;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What lasts as long as the limiter does, whatever happens to its rules. */
final class Services {
    final Extensions extensions;
    final InstantSource clock;
    final Store store;
    final String storeDescription;
    final Decider decider;
    final @Nullable FormDirectory directory;
    final Metrics metrics;

    Services(Settings settings, Extensions extensions) {
        this.extensions = extensions;
        InstantSource custom = extensions.clock;
        this.clock = custom == null ? InstantSource.system() : custom;
        // The system's monotonic clock cannot be stepped, and is quicker to read.
        LongSupplier nanoClock = custom == null ? System::nanoTime : () -> nanos(custom.instant());

        StoreSettings storeSettings = settings.store();
        if (extensions.hazelcast != null && storeSettings.cluster().isSet()) {
            throw new IllegalArgumentException(
                    "The builder was given a Hazelcast instance, so ratelimit.cluster.* cannot name another.");
        }
        if (extensions.hazelcast != null || storeSettings.cluster().isSet()) {
            Membership membership =
                    Membership.open(storeSettings.cluster(), extensions.hazelcast, custom == null ? null : nanoClock);
            this.store = ClusterStore.open(membership, settings.namespace(), storeSettings, nanoClock);
            this.storeDescription = membership.describe();
        } else {
            this.store = new LocalStore(storeSettings.maxBuckets(), nanoClock);
            this.storeDescription = "this process (ratelimit.cluster.members shares them between nodes)";
        }
        this.decider = new Decider(store, clock, storeSettings.onFailure(), extensions.listeners);
        this.directory = extensions.formProvider == null ? null : new FormDirectory(extensions.formProvider, nanoClock);
        if (directory != null) {
            store.onFormsChanged(directory::changed);
        }
        this.metrics = new Metrics(store, settings.namespace(), extensions.meterRegistry);
    }

    RuleLimits prepare(RuleSettings rule) {
        return new RuleLimits(
                rule, metrics.tally(rule.name()), store.keys(), extensions.resolvers, extensions.costFunctions);
    }

    /** May overflow, which is harmless: only differences are used. */
    private static long nanos(Instant instant) {
        return instant.getEpochSecond() * 1_000_000_000 + instant.getNano();
    }
}
