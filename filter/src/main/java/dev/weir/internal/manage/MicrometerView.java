package dev.weir.internal.manage;

import dev.weir.internal.decide.Tally;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Publishes the figures in Micrometer, which reads them when it wants to. Loaded only if Micrometer is present. */
final class MicrometerView {
    private final MeterRegistry registry;
    private final Tags tags;
    private final Collection<Meter> meters = new ConcurrentLinkedQueue<>();

    MicrometerView(@Nullable Object chosen, String namespace, Metrics metrics) {
        registry = chosen == null ? io.micrometer.core.instrument.Metrics.globalRegistry : (MeterRegistry) chosen;
        tags = Tags.of("namespace", namespace);
        meters.add(Gauge.builder("weir.buckets", metrics, Metrics::liveBuckets)
                .description("Buckets that are not full")
                .tags(tags)
                .register(registry));
        meters.add(Gauge.builder("weir.store.degraded", metrics, m -> m.health().degraded() ? 1 : 0)
                .description("1 while some shard does not answer")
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

    void add(String rule, Tally tally) {
        tally.byOutcome()
                .forEach((outcome, count) -> meters.add(FunctionCounter.builder("weir.decisions", count, LongAdder::sum)
                        .description("Decisions on this node")
                        .tags(tags.and("rule", rule, "outcome", outcome))
                        .register(registry)));
    }

    void close() {
        meters.forEach(registry::remove);
    }
}
