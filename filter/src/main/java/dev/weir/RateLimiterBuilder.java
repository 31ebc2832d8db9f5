package dev.weir;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.config.Keys;
import dev.weir.internal.config.Sources;
import dev.weir.internal.engine.Extensions;
import dev.weir.internal.engine.Limiter;
import dev.weir.spi.CostFunction;
import dev.weir.spi.FormProvider;
import dev.weir.spi.RefusalListener;
import dev.weir.spi.RefusalRenderer;
import dev.weir.spi.Resolver;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.sql.DataSource;

/** Configures a {@link RateLimiter} in code. Not thread-safe. */
public final class RateLimiterBuilder {
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Extensions extensions = new Extensions();
    private final Set<String> ruleNames = new HashSet<>();
    private boolean readConfiguration;

    RateLimiterBuilder() {}

    /** Sets any configuration key, such as {@code ratelimit.cluster.members}. */
    public RateLimiterBuilder set(String key, String value) {
        values.put(key, value);
        return this;
    }

    /**
     * Adds a rule.
     *
     * @throws IllegalArgumentException if one of that name has been added
     */
    public RateLimiterBuilder rule(Rule rule) {
        if (!ruleNames.add(rule.name())) {
            throw new IllegalArgumentException("There are two rules named " + rule.name() + ".");
        }
        values.putAll(Keys.of(rule));
        return this;
    }

    /** Sets one form's settings, for use without a form provider. */
    public RateLimiterBuilder form(String formId, FormSettings settings) {
        return set(Keys.FORM + formId, settings.toString());
    }

    /**
     * Also does what the drop-in filter does: reads system properties and the environment, which override this
     * builder, and {@code ratelimit.properties}, which does not; and finds extensions through {@link java.util.ServiceLoader}.
     */
    public RateLimiterBuilder readConfiguration() {
        readConfiguration = true;
        return this;
    }

    /** Takes time from this source. In a cluster, each member's clock serves the shards that it owns. */
    public RateLimiterBuilder clock(InstantSource clock) {
        extensions.clock = clock;
        return this;
    }

    /** Says which forms exist, and their settings. */
    public RateLimiterBuilder formProvider(FormProvider provider) {
        extensions.formProvider = provider;
        return this;
    }

    /** Adds a resolver, for rules with {@code key = resolver:NAME}. */
    public RateLimiterBuilder resolver(Resolver resolver) {
        extensions.resolvers.put(resolver.name(), resolver);
        return this;
    }

    /** Adds a function, for rules with {@code cost = function:NAME}. */
    public RateLimiterBuilder costFunction(CostFunction function) {
        extensions.costFunctions.put(function.name(), function);
        return this;
    }

    /** Adds a listener that hears of each refusal. */
    public RateLimiterBuilder listener(RefusalListener listener) {
        extensions.listeners.add(listener);
        return this;
    }

    /** Replaces the page and the JSON body of refusals. */
    public RateLimiterBuilder renderer(RefusalRenderer renderer) {
        extensions.renderer = renderer;
        return this;
    }

    /** Says which origins may read a refusal, with credentials, in place of {@code ratelimit.cors.origins}. */
    public RateLimiterBuilder corsOrigins(Predicate<String> allowed) {
        extensions.corsOrigins = allowed;
        return this;
    }

    /**
     * Keeps the buckets in the application's own Hazelcast member, which the limiter never stops.
     *
     * @param instance a {@code HazelcastInstance}. No signature names the type, so that this class works without Hazelcast
     */
    public RateLimiterBuilder hazelcast(Object instance) {
        extensions.hazelcast = checked(instance, "com.hazelcast.core.HazelcastInstance");
        return this;
    }

    /** Keeps calendar quotas, bans and long limits in that database, in place of {@code ratelimit.store.database}. */
    public RateLimiterBuilder database(DataSource dataSource) {
        extensions.dataSource = requireNonNull(dataSource, "dataSource");
        return this;
    }

    /**
     * Publishes metrics here and not in Micrometer's global registry.
     *
     * @param registry a {@code MeterRegistry}
     */
    public RateLimiterBuilder meterRegistry(Object registry) {
        extensions.meterRegistry = checked(registry, "io.micrometer.core.instrument.MeterRegistry");
        return this;
    }

    /**
     * Starts the limiter.
     *
     * @throws IllegalArgumentException if a key or a value is wrong
     * @throws IllegalStateException if the cluster cannot be joined
     */
    public RateLimiter build() {
        Map<String, String> code = new HashMap<>(values);
        Extensions chosen = extensions.copy();
        if (!readConfiguration) {
            // Such a limiter is the code's own, and not the application's that Payara's instances share.
            code.putIfAbsent(Keys.PREFIX + "cluster.data-grid", "false");
            return Limiter.start(() -> Sources.only(code), "", chosen, true);
        }
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        chosen.discover(loader);
        return Limiter.start(() -> Sources.read(List.of(code), loader), "", chosen, true);
    }

    private static Object checked(Object given, String type) {
        try {
            if (Class.forName(type, false, RateLimiterBuilder.class.getClassLoader())
                    .isInstance(given)) {
                return given;
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("Expected a " + type + ", which is not on Weir's class path.", e);
        }
        throw new IllegalArgumentException("Expected a " + type + ", not " + given + ".");
    }
}
