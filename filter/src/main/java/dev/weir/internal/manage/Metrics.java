package dev.weir.internal.manage;

import dev.weir.internal.decide.Tally;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A limiter's figures. */
public final class Metrics {
    private static final long RECOUNT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Store store;
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private final @Nullable MicrometerView micrometer;
    private long liveBuckets;
    private long countedAt = System.nanoTime() - RECOUNT_NANOS;

    /** @param registry a Micrometer registry, or null for its global one if Micrometer is present */
    public Metrics(Store store, String namespace, @Nullable Object registry) {
        this.store = store;
        boolean present = Metrics.class.getResource("/io/micrometer/core/instrument/MeterRegistry.class") != null;
        this.micrometer = present ? new MicrometerView(registry, namespace, this) : null;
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

    /** Counting reads every bucket, so it is done at most once a second. */
    synchronized long liveBuckets() {
        if (System.nanoTime() - countedAt >= RECOUNT_NANOS) {
            liveBuckets = store.sweep();
            countedAt = System.nanoTime();
        }
        return liveBuckets;
    }
}
