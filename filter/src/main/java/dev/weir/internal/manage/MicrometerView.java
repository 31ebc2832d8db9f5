package dev.weir.internal.manage;

import dev.weir.internal.adapter.Gate.Counter;
import dev.weir.internal.store.StoreHealth;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Publishes the figures in Micrometer, which reads them when it wants to. Loaded only if Micrometer is present. */
final class MicrometerView {
    private final MeterRegistry registry;
    private final Tags tags;
    private final Collection<Meter> meters = new ConcurrentLinkedQueue<>();

    MicrometerView(@Nullable Object chosen, String namespace, Metrics metrics) {
        registry = chosen == null ? io.micrometer.core.instrument.Metrics.globalRegistry : (MeterRegistry) chosen;
        // A registry gives a second meter of the same name and tags the first one's figures.
        synchronized (registry) {
            int number = 1;
            while (registry.find("weir.buckets").tags(tags(namespace, number)).gauge() != null) {
                number++;
            }
            tags = tags(namespace, number);
            gauge(
                    "weir.buckets",
                    "Buckets that were not full at the last sweep, and those begun since",
                    metrics,
                    StoreHealth::buckets);
        }
        gauge(
                "weir.store.degraded",
                "1 while some shard does not answer, or peers are missing",
                metrics,
                health -> health.degraded() ? 1 : 0);
        gauge("weir.cluster.members", "Members that this node sees, itself included", metrics, StoreHealth::members);
        gauge(
                "weir.cluster.peers.missing",
                "1 while peers that this node had, or was told of, are missing",
                metrics,
                health -> health.peersMissing() ? 1 : 0);
        gauge(
                "weir.database.down",
                "1 while the database fails or does not answer",
                metrics,
                health -> health.database() == StoreHealth.Database.DOWN ? 1 : 0);
        gauge(
                "weir.database.unwritten",
                "Changed buckets that are not in the database yet",
                metrics,
                StoreHealth::unwritten);
        meters.add(Gauge.builder("weir.rules.differ", metrics, m -> m.rulesDiffer() ? 1 : 0)
                .description("1 while another node has other rules")
                .tags(tags)
                .register(registry));
        meters.add(FunctionCounter.builder("weir.forwards.ignored", metrics, Metrics::ignoredForwards)
                .description("Requests with forwarded headers from a peer that is not trusted")
                .tags(tags)
                .register(registry));
        meters.add(FunctionTimer.builder(
                        "weir.store.latency",
                        metrics,
                        m -> m.health().roundTrips(),
                        m -> m.health().totalNanos(),
                        TimeUnit.NANOSECONDS)
                .description("Round trips to the cluster")
                .tags(tags)
                .register(registry));
    }

    static @Nullable Object registryAmong(Function<Class<?>, List<?>> beans) {
        List<?> registries = beans.apply(MeterRegistry.class);
        return registries.isEmpty() ? null : registries.get(0);
    }

    private static Tags tags(String namespace, int limiter) {
        return Tags.of("namespace", namespace, "limiter", String.valueOf(limiter));
    }

    private void gauge(String name, String description, Metrics metrics, ToLongFunction<StoreHealth> figure) {
        meters.add(Gauge.builder(name, metrics, m -> (double) figure.applyAsLong(m.health()))
                .description(description)
                .tags(tags)
                .register(registry));
    }

    /** Micrometer holds what it reads weakly, so it is given this view, which lasts. */
    void add(Counter counter) {
        meters.add(FunctionCounter.builder(
                        "weir.decisions", this, view -> (double) counter.count().getAsLong())
                .description("Decisions on this node")
                .tags(tags.and("rule", counter.rule(), "outcome", counter.outcome()))
                .register(registry));
    }

    void close() {
        meters.forEach(registry::remove);
    }
}
