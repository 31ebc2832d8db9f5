package dev.weir.internal.engine;

import dev.weir.internal.config.Keys;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.decide.FormLimits;
import dev.weir.internal.decide.Limiting;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.reply.Replies;
import dev.weir.internal.request.PathIndex;
import dev.weir.internal.request.PathPattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One configuration, ready to be applied. A change makes a new book, so a request never sees half of one. */
final class RuleBook {
    /** A path under which something is limited. */
    record Route(
            Limiting limiting,
            PathPattern pattern,
            Set<String> methods,
            @Nullable PathIndex<PathPattern> excluded) {
        boolean applies(String method, List<String> path) {
            return (methods.isEmpty() || methods.contains(method))
                    && (excluded == null || excluded.find(path).isEmpty());
        }
    }

    final Settings settings;
    final Replies replies;
    final FormLimits submissions;
    final Map<String, RuleLimits> rules = new HashMap<>();
    final PathIndex<Route> routes = new PathIndex<>();

    RuleBook(Settings settings, Services services) {
        this.settings = settings;
        this.replies = new Replies(
                settings.responses(), services.clock, services.extensions.corsOrigins, services.extensions.renderer);
        Function<String, FormLimits> endpoint = name -> new FormLimits(
                name, settings.forms(), services.metrics.tally(name), services.decider, services.directory);
        this.submissions = endpoint.apply(FormLimits.SUBMIT);
        PathPattern forms = settings.forms().path();
        if (forms != null) {
            add(new Route(submissions, forms, Set.of("POST"), null));
            for (String read : List.of(FormLimits.SCHEMA, FormLimits.FRAME)) {
                add(new Route(endpoint.apply(read), forms.then(read), Set.of("GET", "HEAD"), null));
            }
        }
        for (RuleSettings rule : settings.rules()) {
            RuleLimits limits = services.prepare(rule);
            rules.put(rule.name(), limits);
            PathIndex<PathPattern> excluded = new PathIndex<>();
            rule.excluded().forEach(path -> excluded.add(path, path));
            rule.paths()
                    .forEach(path -> add(new Route(
                            limits, path, rule.methods(), rule.excluded().isEmpty() ? null : excluded)));
        }
    }

    /** What is limited, and how to stop that, for the log. */
    String describe() {
        if (!settings.enabled()) {
            return "Nothing is limited, since ratelimit.enabled = false.";
        }
        StringJoiner lines =
                new StringJoiner("\n  ", "Limited (ratelimit.enabled = false turns all of it off):\n  ", "");
        PathPattern forms = settings.forms().path();
        if (forms != null) {
            lines.add("POST " + forms + " and GET of its /schema and /frame"
                    + (settings.forms().dryRun() ? ", as a dry run" : "") + " (ratelimit.forms.path = off)");
        }
        List<RuleSettings> all = settings.rules();
        for (RuleSettings rule : all.subList(0, Math.min(all.size(), 10))) {
            lines.add(rule.name() + ": " + rule.limits() + " on "
                    + (rule.paths().isEmpty() ? "calls from code" : rule.paths())
                    + (rule.dryRun() ? ", as a dry run" : "") + " ("
                    + (settings.values().text().containsKey(Keys.RULE + rule.name() + ".limit")
                            ? "remove ratelimit.rule." + rule.name() + ".*)"
                            : "ratelimit.api.path = off)"));
        }
        if (all.size() > 10) {
            lines.add("and " + (all.size() - 10) + " more rules");
        }
        return lines.toString();
    }

    private void add(Route route) {
        routes.add(route.pattern, route);
    }
}
