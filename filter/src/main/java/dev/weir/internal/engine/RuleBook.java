package dev.weir.internal.engine;

import dev.weir.internal.adapter.Stage;
import dev.weir.internal.config.FormsSettings;
import dev.weir.internal.config.Keys;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.decide.FormLimits;
import dev.weir.internal.decide.Limiting;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.reply.Replies;
import dev.weir.internal.request.PathIndex;
import dev.weir.internal.request.PathPattern;
import dev.weir.internal.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One configuration, ready to be applied. A change makes a new book, so a request never sees half of one. */
final class RuleBook {
    private static final int MAX_DESCRIBED = 10;

    /** A path under which something is limited. */
    record Route(
            Limiting limiting,
            PathPattern pattern,
            Set<String> methods,
            @Nullable PathIndex<PathPattern> excluded) {
        boolean applies(String method, List<String> path, Stage stage) {
            return (methods.isEmpty() || methods.contains(method))
                    && (stage == Stage.ONLY || (stage == Stage.AFTER_AUTHENTICATION) == limiting.needsPrincipal())
                    && (excluded == null || excluded.find(path).isEmpty());
        }
    }

    /** Something that applies to a request, with the path parameters that it reads. */
    record Match(Limiting limiting, Map<String, String> parameters) {}

    final Settings settings;
    final Replies replies;
    final FormLimits submissions;
    final Map<String, RuleLimits> rules = new HashMap<>();
    final Set<String> contextPaths;
    final boolean hasFormProvider;
    final String fingerprint;

    private final PathIndex<Route> routes = new PathIndex<>();

    /** @param contextPaths of the applications whose requests are matched */
    RuleBook(Settings settings, Set<String> contextPaths, RuleMaker maker) {
        this.settings = settings;
        this.contextPaths = contextPaths;
        this.hasFormProvider = maker.hasFormProvider();
        this.fingerprint = Summaries.fingerprint(settings);
        this.replies = maker.replies(settings);
        this.submissions = maker.forms(FormLimits.SUBMIT, settings);
        for (PathPattern forms : formsPaths()) {
            routes.add(forms, new Route(submissions, forms, Set.of("POST"), null));
            for (String read : List.of(FormLimits.SCHEMA, FormLimits.FRAME)) {
                routes.add(
                        forms.then(read),
                        new Route(maker.forms(read, settings), forms.then(read), Set.of("GET", "HEAD"), null));
            }
        }
        for (RuleSettings rule : settings.rules()) {
            RuleLimits limits = maker.rule(rule);
            rules.put(rule.name(), limits);
            PathIndex<PathPattern> excluded = new PathIndex<>();
            meant(rule.excluded()).stream()
                    // Without its context path this would leave out everything, which nobody means.
                    .filter(path ->
                            rule.excluded().contains(path) || !path.toString().equals("/*"))
                    .forEach(path -> excluded.add(path, path));
            PathIndex<PathPattern> unless = rule.excluded().isEmpty() ? null : excluded;
            meant(rule.paths()).stream()
                    .flatMap(path -> path.withDirectory().stream())
                    .forEach(path -> routes.add(path, new Route(limits, path, rule.methods(), unless)));
        }
    }

    List<Match> match(String method, List<List<String>> readings, Stage stage) {
        List<Match> matches = List.of();
        for (int r = 0; r < readings.size() && settings.enabled(); r++) {
            List<String> path = readings.get(r);
            List<Route> found = routes.find(path);
            for (int i = 0; i < found.size(); i++) {
                Route route = found.get(i);
                if (route.applies(method, path, stage)) {
                    matches = matches.isEmpty() ? new ArrayList<>(2) : matches;
                    matches.add(new Match(route.limiting, route.pattern.parameters(path)));
                }
            }
        }
        return matches;
    }

    /** What is enforced, and how to stop that, for the log. Paths are so only once an adapter serves them. */
    String describe() {
        if (!settings.enabled()) {
            return "Nothing is limited, since ratelimit.enabled = false.";
        }
        boolean mounted = !contextPaths.isEmpty();
        List<String> lines = new ArrayList<>();
        if (mounted && !formsPaths().isEmpty()) {
            lines.add("POST " + formsPaths().stream().map(PathPattern::toString).collect(Collectors.joining(" or "))
                    + " and GET of its /schema and /frame: " + describeForms()
                    + (settings.forms().dryRun() ? ", as a dry run" : "") + " (ratelimit.forms.path = off)");
        }
        for (RuleSettings rule : settings.rules()) {
            boolean api = rule.name().equals("api") && settings.values().text().containsKey(Keys.PREFIX + "api.path");
            lines.add(rule.name() + ": " + rule.limits() + " on "
                    + (mounted && !rule.paths().isEmpty() ? meant(rule.paths()) : "calls from code")
                    + (rule.dryRun() ? ", as a dry run" : "")
                    + (api ? " (ratelimit.api.path = off)" : " (remove ratelimit.rule." + rule.name() + ".*)"));
        }
        return lines.isEmpty()
                ? "No path is limited."
                : "Limited (ratelimit.enabled = false turns all of it off):\n  " + String.join("\n  ", abridged(lines));
    }

    String describeForms() {
        FormsSettings forms = settings.forms();
        if (hasFormProvider) {
            return "as the form provider says";
        }
        List<String> own = new TreeMap<>(forms.byId())
                .entrySet().stream()
                        .map(form -> Text.quote(form.getKey()) + " " + form.getValue())
                        .toList();
        return own.isEmpty()
                ? forms.byDefault().toString()
                : String.join(", ", abridged(own)) + ", others " + forms.byDefault();
    }

    private static List<String> abridged(List<String> items) {
        return items.size() <= MAX_DESCRIBED + 1
                ? items
                : Stream.concat(
                                items.stream().limit(MAX_DESCRIBED),
                                Stream.of("and " + (items.size() - MAX_DESCRIBED) + " more"))
                        .toList();
    }

    private List<PathPattern> formsPaths() {
        List<PathPattern> paths = Stream.ofNullable(settings.forms().path()).toList();
        return settings.values().text().containsKey(Keys.PREFIX + "forms.path") ? meant(paths) : paths;
    }

    /** People write a path as they see it in the browser, so one that begins with the context path also counts without. */
    private List<PathPattern> meant(List<PathPattern> written) {
        Set<PathPattern> meant = new LinkedHashSet<>(written);
        for (String contextPath : contextPaths) {
            List<String> context = PathPattern.split(contextPath);
            for (PathPattern path : written) {
                List<String> segments = path.segments();
                if (segments.size() >= context.size()
                        && segments.subList(0, context.size()).equals(context)) {
                    meant.add(path.below(context.size()));
                }
            }
        }
        return List.copyOf(meant);
    }
}
