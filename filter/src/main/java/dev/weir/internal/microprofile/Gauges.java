package dev.weir.internal.microprofile;

import dev.weir.Health;
import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Gate;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.util.AnnotationLiteral;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;

/**
 * The limiter's figures in MicroProfile Metrics. The counters are gauges too, since only a gauge is read when the host
 * wants it; they have the names that Prometheus gives Micrometer's.
 */
final class Gauges {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final MetricRegistry registry;
    private final Tag context;
    private final RateLimiter limiter;
    private final List<MetricID> added = new ArrayList<>();
    private boolean removed;

    /** Payara's unqualified producer needs an injection point, which a look-up lacks. */
    @SuppressWarnings({"deprecation", "BadAnnotationImplementation"})
    private static final class OfApplication
            extends AnnotationLiteral<org.eclipse.microprofile.metrics.annotation.RegistryType>
            implements org.eclipse.microprofile.metrics.annotation.RegistryType {
        private static final long serialVersionUID = 1;

        @Override
        public MetricRegistry.Type type() {
            return MetricRegistry.Type.APPLICATION;
        }
    }

    private Gauges(MetricRegistry registry, String contextPath, RateLimiter limiter) {
        this.registry = registry;
        this.context = new Tag("context", contextPath.isEmpty() ? "/" : contextPath);
        this.limiter = limiter;
    }

    /** Empty if the host gives the application no registry. */
    static Optional<Gauges> publish(BeanManager beans, String contextPath, RateLimiter limiter) {
        Instance<MetricRegistry> offered = beans.createInstance().select(MetricRegistry.class, new OfApplication());
        if (!offered.isResolvable()) {
            return Optional.empty();
        }
        Gauges gauges;
        try {
            gauges = new Gauges(offered.get(), contextPath, limiter);
        } catch (RuntimeException turnedOff) {
            LOG.log(Level.DEBUG, "MicroProfile Metrics has no registry for the application.", turnedOff);
            return Optional.empty();
        }
        gauges.addAll();
        return Optional.of(gauges);
    }

    /** A limiter that the application built may outlive it, and get new rules. */
    synchronized void remove() {
        removed = true;
        added.forEach(registry::remove);
    }

    private void addAll() {
        add(
                "weir.cluster.members",
                "Members that this node sees",
                () -> limiter.health().members());
        flag("weir.store.degraded", "the cluster does not answer, or peers are missing", Health::degraded);
        flag("weir.cluster.peers.missing", "peers are missing", Health::peersMissing);
        flag("weir.database.down", "the database fails or does not answer", Health::databaseDown);
        flag("weir.rules.differ", "another node has other rules", Health::rulesDiffer);
        Gate.of(limiter)
                .watchCounters(counter -> add(
                        "weir.decisions.total",
                        "Decisions on this node",
                        counter.count(),
                        new Tag("rule", counter.rule()),
                        new Tag("outcome", counter.outcome())));
    }

    private void flag(String name, String state, Predicate<Health> holds) {
        add(name, "1 while " + state, () -> holds.test(limiter.health()) ? 1 : 0);
    }

    private synchronized void add(String name, String description, LongSupplier figure, Tag... more) {
        if (!removed) {
            Tag[] tags = Stream.concat(Stream.of(context), Stream.of(more)).toArray(Tag[]::new);
            registry.gauge(
                    Metadata.builder()
                            .withName(name)
                            .withDescription(description)
                            .build(),
                    figure::getAsLong,
                    tags);
            added.add(new MetricID(name, tags));
        }
    }
}
