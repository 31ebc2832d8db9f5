package dev.weir.internal.engine;

import dev.weir.Limit;
import dev.weir.internal.config.Cost;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.FormDirectory;
import dev.weir.internal.decide.FormLimits;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.manage.Metrics;
import dev.weir.internal.reply.Replies;
import dev.weir.internal.text.Text;
import dev.weir.internal.text.ThrottledLog;
import dev.weir.internal.work.Bulkhead;
import dev.weir.spi.CostFunction;
import dev.weir.spi.RefusalRenderer;
import dev.weir.spi.Resolver;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes settings ready to be applied, from what lasts as long as the limiter does. */
final class RuleMaker {
    private final Decider decider;
    private final Metrics metrics;
    private final InstantSource clock;
    private final @Nullable FormDirectory directory;
    private final boolean databaseChosen;
    private final Map<String, Bulkhead<Resolver>> resolvers;
    private final Map<String, Bulkhead<CostFunction>> costFunctions;
    private final @Nullable Bulkhead<RefusalRenderer> renderer;
    private final @Nullable Bulkhead<Predicate<String>> corsOrigins;
    private final ThrottledLog forgetfulPlans = new ThrottledLog(Duration.ofDays(1), System::nanoTime);

    RuleMaker(
            Decider decider,
            Metrics metrics,
            InstantSource clock,
            @Nullable FormDirectory directory,
            Extensions extensions,
            boolean databaseChosen) {
        this.decider = decider;
        this.metrics = metrics;
        this.clock = clock;
        this.directory = directory;
        this.databaseChosen = databaseChosen;
        this.resolvers = guarded(
                extensions.resolvers,
                "The resolver ",
                "so clients are counted by address, but for those that had run out");
        this.costFunctions = guarded(extensions.costFunctions, "The cost function ", "so its requests get 503");
        this.renderer = extensions.renderer == null
                ? null
                : new Bulkhead<>(extensions.renderer, "The refusal renderer", "so the standard body is sent");
        this.corsOrigins = extensions.corsOrigins == null
                ? null
                : new Bulkhead<>(extensions.corsOrigins, "The CORS predicate", "so the origin gets no grant");
    }

    boolean hasFormProvider() {
        return directory != null;
    }

    /** Whether deciding or refusing may call the application, which may take its time. */
    static boolean callsApplication(Extensions extensions) {
        return extensions.formProvider != null
                || extensions.renderer != null
                || !extensions.resolvers.isEmpty()
                || !extensions.costFunctions.isEmpty()
                || !extensions.listeners.isEmpty();
    }

    Replies replies(Settings settings) {
        return new Replies(settings.responses(), clock, corsOrigins, renderer);
    }

    FormLimits forms(String endpoint, Settings settings) {
        return new FormLimits(endpoint, settings.forms(), metrics.tally(endpoint), decider, directory);
    }

    RuleLimits rule(RuleSettings rule) {
        if (isForgetful(rule.limits())) {
            throw new IllegalArgumentException(needsDatabase("The rule " + rule.name()));
        }
        KeyPart key = rule.key().get(0);
        return new RuleLimits(
                rule,
                metrics.tally(rule.name()),
                decider,
                key.kind() == KeyPart.Kind.RESOLVER ? find(rule, "resolver", key.name(), resolvers) : null,
                rule.cost() instanceof Cost.Computed cost
                        ? find(rule, "cost function", cost.function(), costFunctions)
                        : null,
                plan -> {
                    if (isForgetful(plan)) {
                        forgetfulPlans.warn(() -> needsDatabase("A plan under the rule " + rule.name()));
                    }
                });
    }

    private boolean isForgetful(List<Limit> limits) {
        return !databaseChosen && limits.stream().anyMatch(limit -> limit.kind().isCalendar());
    }

    private static String needsDatabase(String subject) {
        return subject + " has a calendar quota, whose usage would be lost when the last node stops. Set"
                + " ratelimit.store.database to a JNDI name, a JDBC URL or bean (the application's DataSource bean), or"
                + " to none to accept that.";
    }

    private static <T> Map<String, Bulkhead<T>> guarded(Map<String, T> extensions, String kind, String consequence) {
        Map<String, Bulkhead<T>> guarded = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        extensions.forEach((name, extension) -> guarded.put(name, new Bulkhead<>(extension, kind + name, consequence)));
        return guarded;
    }

    private static <T> T find(RuleSettings rule, String kind, String name, Map<String, T> known) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException("The rule " + rule.name() + " names the " + kind + " "
                    + Text.quote(name) + ", but the known ones are " + known.keySet()
                    + ". List it in META-INF/services, make it a bean, or give it to the builder.");
        }
        return found;
    }
}
