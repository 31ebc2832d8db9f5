package dev.weir.internal.config;

import static dev.weir.internal.config.RuleOption.BAN;
import static dev.weir.internal.config.RuleOption.CONCURRENT;
import static dev.weir.internal.config.RuleOption.CONFIRM;
import static dev.weir.internal.config.RuleOption.COST;
import static dev.weir.internal.config.RuleOption.COUNT;
import static dev.weir.internal.config.RuleOption.DRY_RUN;
import static dev.weir.internal.config.RuleOption.EXCLUDE;
import static dev.weir.internal.config.RuleOption.FAILURE_STATUSES;
import static dev.weir.internal.config.RuleOption.HEADERS;
import static dev.weir.internal.config.RuleOption.KEY;
import static dev.weir.internal.config.RuleOption.LIMIT;
import static dev.weir.internal.config.RuleOption.METHODS;
import static dev.weir.internal.config.RuleOption.PATH;
import static dev.weir.internal.config.RuleOption.UNKNOWN_LENGTH_COST;

import dev.weir.Limit;
import dev.weir.Rule;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.request.PathPattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule, with its options checked against each other.
 *
 * @param methods empty for all
 * @param failureStatuses null unless failures are to be told by status alone
 * @param guards what keys that no resolver confirmed share per address; only the built-in API rule has any
 */
public record RuleSettings(
        String name,
        List<Limit> limits,
        List<PathPattern> paths,
        List<PathPattern> excluded,
        Set<String> methods,
        List<KeyPart> key,
        Cost cost,
        boolean headers,
        boolean dryRun,
        boolean confirmsAfter,
        boolean countsFailures,
        @Nullable BitSet failureStatuses,
        @Nullable Duration ban,
        List<Limit> guards) {

    private static final String API = "api";
    private static final int KEYS_PER_ADDRESS = 6;

    public static RuleSettings of(Rule rule) {
        return read(Values.of(rule), rule.name());
    }

    static List<RuleSettings> readAll(Values values) {
        Set<String> names = new TreeSet<>();
        values.text().keySet().stream()
                .filter(key -> key.startsWith(Keys.RULE))
                .map(Keys::ruleName)
                .forEach(names::add);
        List<RuleSettings> rules = new ArrayList<>();
        names.forEach(name -> rules.add(read(values, name)));
        RuleSettings api = readApi(values);
        if (!api.paths.isEmpty()) {
            if (names.contains(API)) {
                throw values.wrong("api.path", "it makes a rule named api, so rename ratelimit.rule.api.*");
            }
            rules.add(api);
        }
        return List.copyOf(rules);
    }

    private static RuleSettings read(Values values, String name) {
        String rule = "rule." + name + ".";
        checkName(values, name);
        List<Limit> limits = withConcurrent(values, rule, LIMIT.read(values, rule));
        if (limits.isEmpty()) {
            throw values.wrong(rule + "limit", "a rule needs limits, such as 5/1m, 20/1h, or the option concurrent");
        }
        List<PathPattern> paths = PATH.read(values, rule);
        values.checkNeeded(rule + "path", rule + "methods", rule + "exclude");
        boolean failures = COUNT.read(values, rule) == RuleOption.Count.FAILURES;
        boolean byStatus = values.has(rule + "failure-statuses");
        if (byStatus && !failures) {
            throw values.wrong(rule + "failure-statuses", "it applies only with count = failures");
        }
        Duration ban = BAN.read(values, rule).orElse(null);
        return new RuleSettings(
                name,
                limits,
                paths,
                EXCLUDE.read(values, rule),
                METHODS.read(values, rule),
                key(values, rule, paths),
                cost(values, rule, limits),
                HEADERS.read(values, rule),
                DRY_RUN.read(values, rule),
                confirmsAfter(values, rule, failures || ban != null || hasConcurrent(limits)),
                failures,
                byStatus ? FAILURE_STATUSES.read(values, rule) : null,
                ban,
                List.of());
    }

    private static RuleSettings readApi(Values values) {
        String api = API + ".";
        // An API at the root is more than a home page.
        List<PathPattern> paths = PATH.read(values, api).stream()
                .map(path -> path.segments().isEmpty() ? path.then("*") : path)
                .toList();
        values.checkNeeded(
                "api.path", "api.limit", "api.concurrent", "api.confirm", "api.guard", "api.resolver", "api.headers");
        List<Limit> limits = withConcurrent(values, api, values.get("api.limit", "100/1m", LIMIT.reader()));
        List<Limit> guards = values.has("api.guard")
                ? values.unlessOff("api.guard", "", RuleOption::smoothLimits)
                : defaultGuards(limits);
        KeyPart key = values.get(
                "api.resolver",
                "",
                name -> new KeyPart(name.isEmpty() ? KeyPart.Kind.API_KEY : KeyPart.Kind.RESOLVER, name));
        return new RuleSettings(
                API,
                limits,
                paths,
                List.of(),
                Set.of(),
                List.of(key),
                new Cost.Fixed(1),
                HEADERS.read(values, api),
                false,
                confirmsAfter(values, api, hasConcurrent(limits)),
                false,
                null,
                null,
                guards == null ? List.of() : guards);
    }

    private static void checkName(Values values, String name) {
        String key = "rule." + name + ".limit";
        try {
            Rule.named(name);
        } catch (IllegalArgumentException e) {
            throw values.wrong(key, String.valueOf(e.getMessage()));
        }
        if (Gate.FORM_RULES.contains(name)) {
            throw values.wrong(key, "the forms' limits are reported as " + name + ", so rename this rule");
        }
    }

    private static List<Limit> withConcurrent(Values values, String rule, List<Limit> limits) {
        List<Limit> concurrent = CONCURRENT.read(values, rule);
        if (!concurrent.isEmpty() && hasConcurrent(limits)) {
            throw values.wrong(rule + "concurrent", "the option limit has a concurrent limit too. Keep one");
        }
        return Stream.concat(limits.stream(), concurrent.stream()).toList();
    }

    private static List<KeyPart> key(Values values, String rule, List<PathPattern> paths) {
        List<KeyPart> key = KEY.read(values, rule);
        for (KeyPart part : key) {
            if (part.kind() == KeyPart.Kind.PATH
                    && !paths.isEmpty()
                    && paths.stream().noneMatch(path -> path.has(part.name()))) {
                throw values.wrong(rule + "key", "the rule's path has no {" + part.name() + "}");
            }
        }
        return key;
    }

    /** What is charged up front has to fit the smallest quota, or nothing could ever pass. */
    private static Cost cost(Values values, String rule, List<Limit> limits) {
        long most = rates(limits).mapToLong(Limit::quota).min().orElse(Long.MAX_VALUE);
        String fitting = "expected a whole number from 1 to " + most + ", the smallest quota";
        Cost cost = COST.read(values, rule);
        if (cost instanceof Cost.ContentBytes) {
            long reserved = UNKNOWN_LENGTH_COST.read(values, rule);
            if (reserved > most) {
                throw values.wrong(rule + "unknown-length-cost", fitting);
            }
            return new Cost.ContentBytes(reserved);
        } else if (values.has(rule + "unknown-length-cost")) {
            throw values.wrong(rule + "unknown-length-cost", "it applies only with cost = content-bytes");
        } else if (cost instanceof Cost.Fixed fixed && fixed.units() > most) {
            throw values.wrong(rule + "cost", fitting);
        }
        return cost;
    }

    private static boolean confirmsAfter(Values values, String rule, boolean needsAnswerFirst) {
        boolean after = CONFIRM.read(values, rule) == RuleOption.Confirm.AFTER;
        if (after && needsAnswerFirst) {
            throw values.wrong(rule + "confirm", "it cannot be combined with ban, concurrent or count = failures");
        }
        return after;
    }

    private static List<Limit> defaultGuards(List<Limit> limits) {
        List<Limit> guards = rates(limits)
                .map(limit -> new Limit(
                        Math.min(
                                KEYS_PER_ADDRESS * limit.quota(), limit.window().toNanos()),
                        limit.window()))
                .distinct()
                .toList();
        return guards.isEmpty() ? List.of(Limit.parse("600/1m")) : guards;
    }

    private static boolean hasConcurrent(List<Limit> limits) {
        return rates(limits).count() < limits.size();
    }

    private static Stream<Limit> rates(List<Limit> limits) {
        return limits.stream().filter(limit -> limit.kind() != Limit.Kind.CONCURRENT);
    }
}
