package dev.weir.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.weir.Rule;
import dev.weir.RuleSummary;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.config.Values;
import dev.weir.internal.decide.RefusalList;
import dev.weir.internal.decide.RuleLimits;
import dev.weir.internal.text.Text;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules in force: the present book, and those that annotations have declared. Thread-safe. */
final class Rules {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final RuleMaker maker;
    private final RefusalList refusals;
    private final Map<String, RuleLimits> declared = new ConcurrentHashMap<>();

    /** Configured rules that annotations name. */
    private final Set<String> required = new HashSet<>();

    private Set<String> contextPaths = Set.of();
    private long earlierIgnoredForwards;
    private volatile RuleBook book;

    Rules(Settings settings, RuleMaker maker, RefusalList refusals) {
        this.refusals = refusals;
        this.maker = maker;
        this.book = new RuleBook(settings, contextPaths, maker);
        refusals.turn(settings.listsRefusals());
    }

    List<RuleSummary> summaries() {
        return Summaries.all(
                book,
                new TreeMap<>(declared)
                        .values().stream().map(RuleLimits::settings).toList());
    }

    RuleBook book() {
        return book;
    }

    RuleLimits named(RuleBook current, String name) {
        RuleLimits limits = current.rules.get(name);
        if (limits == null) {
            String lowerCase = requireNonNull(name, "The rule's name is null.").toLowerCase(Locale.ROOT);
            limits = current.rules.getOrDefault(lowerCase, declared.get(lowerCase));
        }
        if (limits == null) {
            Set<String> known = new HashSet<>(current.rules.keySet());
            known.addAll(declared.keySet());
            throw new IllegalArgumentException("There is no rule named " + Text.quote(name) + ". "
                    + Text.nearest(name, known)
                            .map(nearest -> "The nearest is " + nearest + ".")
                            .orElse("Add one, such as ratelimit.rule.login.limit = 5/1m."));
        }
        return limits;
    }

    synchronized RuleLimits declare(Rule rule) {
        RuleSettings settings = RuleSettings.of(rule);
        RuleLimits limits = declared.computeIfAbsent(rule.name(), name -> maker.rule(settings));
        if (!limits.settings().equals(settings) || book.rules.containsKey(rule.name())) {
            throw new IllegalArgumentException("There is another rule named " + rule.name() + ".");
        }
        return limits;
    }

    /** Keeps the rule from being removed, and returns its exact name. */
    synchronized String require(String rule) {
        String name = named(book, rule).settings().name();
        if (!declared.containsKey(name)) {
            required.add(name);
        }
        return name;
    }

    synchronized void mount(String contextPath) {
        if (!contextPaths.contains(contextPath)) {
            contextPaths =
                    Stream.concat(contextPaths.stream(), Stream.of(contextPath)).collect(Collectors.toSet());
            book = new RuleBook(book.settings, contextPaths, maker);
            LOG.log(Level.INFO, book.describe());
        }
    }

    synchronized long ignoredForwards() {
        return earlierIgnoredForwards + book.settings.addresses().ignoredForwards();
    }

    /** Puts the values that the function makes of the present ones in force, or else throws and changes nothing. */
    synchronized void replace(UnaryOperator<Values> change) {
        try {
            Settings settings = Settings.read(change.apply(book.settings.values()), book.settings.namespace());
            book.settings.checkReplaceableBy(settings);
            Set<String> names =
                    settings.rules().stream().map(RuleSettings::name).collect(Collectors.toSet());
            for (String name : required) {
                if (!names.contains(name)) {
                    throw new IllegalArgumentException("The rule " + name + " has to stay: an annotation names it.");
                }
            }
            for (String name : declared.keySet()) {
                if (names.contains(name)) {
                    throw new IllegalArgumentException("An annotation already declares a rule named " + name + ".");
                }
            }
            RuleBook next = new RuleBook(settings, contextPaths, maker);
            earlierIgnoredForwards = ignoredForwards();
            book = next;
            refusals.turn(settings.listsRefusals());
            refusals.keepOnly(rule ->
                    settings.enabled() && (settings.rules().contains(rule) || declared.containsKey(rule.name())));
            LOG.log(Level.INFO, "The rules have been replaced. " + book.describe());
        } catch (IllegalArgumentException e) {
            LOG.log(Level.WARNING, "The old rules stay. " + e.getMessage());
            throw e;
        }
    }
}
