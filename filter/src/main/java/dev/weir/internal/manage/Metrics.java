package dev.weir.internal.manage;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate.Counter;
import dev.weir.internal.decide.Tally;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A limiter's figures. They are kept as it works, so reading them asks nobody. */
public final class Metrics {
    private static final String REGISTRY = "io.micrometer.core.instrument.MeterRegistry";

    private final Store store;
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private final List<Consumer<Counter>> watchers = new ArrayList<>();
    private final @Nullable MicrometerView micrometer;
    private volatile LongSupplier ignoredForwards = () -> 0;
    private volatile BooleanSupplier rulesDiffer = () -> false;

    /** @param registry a Micrometer registry, or null for its global one if Micrometer is present */
    public Metrics(Store store, String namespace, @Nullable Object registry) {
        this.store = store;
        this.micrometer = Classes.exists(REGISTRY) ? new MicrometerView(registry, namespace, this) : null;
        if (micrometer != null) {
            watchers.add(micrometer::add);
        }
    }

    /** The application's Micrometer registry, if it has one as a bean. */
    public static @Nullable Object registryAmong(Function<Class<?>, List<?>> beans) {
        return Classes.exists(REGISTRY) ? MicrometerView.registryAmong(beans) : null;
    }

    /** A rule's counters, which outlast changes to it. */
    public synchronized Tally tally(String rule) {
        Tally tally = tallies.get(rule);
        if (tally == null) {
            tally = new Tally();
            tallies.put(rule, tally);
            for (Consumer<Counter> watcher : watchers) {
                show(rule, tally, watcher);
            }
        }
        return tally;
    }

    /** Hands over each counter once: now those that exist, and later those of each new rule. */
    public synchronized void watch(Consumer<Counter> watcher) {
        watchers.add(watcher);
        tallies.forEach((rule, tally) -> show(rule, tally, watcher));
    }

    private static void show(String rule, Tally tally, Consumer<Counter> watcher) {
        tally.byOutcome().forEach((outcome, count) -> watcher.accept(new Counter(rule, outcome, count::sum)));
    }

    public void countIgnoredForwardsWith(LongSupplier count) {
        ignoredForwards = count;
    }

    public void compareRulesWith(BooleanSupplier differ) {
        rulesDiffer = differ;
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

    boolean rulesDiffer() {
        return rulesDiffer.getAsBoolean();
    }

    long ignoredForwards() {
        return ignoredForwards.getAsLong();
    }
}
