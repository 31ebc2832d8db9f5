package dev.weir.internal.manage;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.decide.Tally;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A limiter's figures. They are kept as it works, so reading them asks nobody. */
public final class Metrics {
    private static final String REGISTRY = "io.micrometer.core.instrument.MeterRegistry";

    private final Store store;
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private final @Nullable MicrometerView micrometer;
    private volatile LongSupplier ignoredForwards = () -> 0;

    /** @param registry a Micrometer registry, or null for its global one if Micrometer is present */
    public Metrics(Store store, String namespace, @Nullable Object registry) {
        this.store = store;
        this.micrometer = Classes.exists(REGISTRY) ? new MicrometerView(registry, namespace, this) : null;
    }

    /** The application's Micrometer registry, if it has one as a bean. */
    public static @Nullable Object registryAmong(Function<Class<?>, List<?>> beans) {
        return Classes.exists(REGISTRY) ? MicrometerView.registryAmong(beans) : null;
    }

    /** A rule's counters, which outlast changes to it. */
    public Tally tally(String rule) {
        return tallies.computeIfAbsent(rule, name -> {
            Tally tally = new Tally();
            if (micrometer != null) {
                micrometer.add(name, tally);
            }
            return tally;
        });
    }

    public void countIgnoredForwardsWith(LongSupplier count) {
        ignoredForwards = count;
    }

    public void close() {
        if (micrometer != null) {
            micrometer.close();
        }
    }

    Map<String, Tally> tallies() {
        return tallies;
    }

    StoreHealth health() {
        return store.health();
    }

    long ignoredForwards() {
        return ignoredForwards.getAsLong();
    }
}
