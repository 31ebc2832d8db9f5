package dev.weir.internal.config;

import dev.weir.Limit;
import dev.weir.Rule;
import dev.weir.internal.request.PathPattern;
import dev.weir.internal.text.Durations;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One rule, checked.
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
    private static final Set<String> FORM_ENDPOINTS = Set.of("forms", "schema", "frame");
    private static final List<String> METHODS = Text.items(
            "GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,TRACE,CONNECT,QUERY,SEARCH,REPORT,PROPFIND,PROPPATCH,MKCOL,COPY,MOVE,LOCK,UNLOCK,PURGE");

    public @Nullable Limit guard() {
        return guards.isEmpty() ? null : guards.get(0);
    }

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
        if (api != null) {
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
        List<Limit> limits = withConcurrent(
                values,
                rule,
                values.has(rule + "concurrent") && !values.has(rule + "limit")
                        ? List.of()
                        : values.get(rule + "limit", "", RuleSettings::limits));
        List<PathPattern> paths = values.get(rule + "path", "", RuleSettings::paths);
        values.checkNeeded(rule + "path", rule + "methods", rule + "exclude");
        List<KeyPart> key = values.get(rule + "key", "ip", KeyPart::parseAll);
        for (KeyPart part : key) {
            if (part.kind() == KeyPart.Kind.PATH
                    && !paths.isEmpty()
                    && paths.stream().noneMatch(path -> path.has(part.name()))) {
                throw values.wrong(rule + "key", "the rule's path has no {" + part.name() + "}");
            }
        }
        boolean failures = values.get(rule + "count", "all", text -> Values.word(text, Count.class)) == Count.FAILURES;
        if (!failures && values.has(rule + "failure-statuses")) {
            throw values.wrong(rule + "failure-statuses", "it applies only with count = failures");
        }
        Duration ban =
                values.unlessOff(rule + "ban", "off", text -> Durations.checkWindow("a ban", Durations.parse(text)));
        return new RuleSettings(
                name,
                limits,
                paths,
                values.get(rule + "exclude", "", RuleSettings::paths),
                values.get(rule + "methods", "", RuleSettings::methods),
                key,
                Cost.read(
                        values,
                        rule,
                        limits.stream()
                                .filter(limit -> limit.kind() != Limit.Kind.CONCURRENT)
                                .mapToLong(Limit::quota)
                                .min()
                                .orElse(Long.MAX_VALUE)),
                values.flag(rule + "headers", true),
                values.flag(rule + "dry-run", false),
                confirmsAfter(values, rule, limits, failures || ban != null),
                failures,
                values.optional(rule + "failure-statuses", RuleSettings::statuses),
                ban,
                List.of());
    }

    private static List<Limit> withConcurrent(Values values, String rule, List<Limit> limits) {
        List<Limit> all = new ArrayList<>(limits);
        if (values.has(rule + "concurrent")) {
            all.add(values.get(
                    rule + "concurrent", "", text -> Limit.concurrent(Values.wholeNumber(text, 1, 1_000_000))));
        }
        return List.copyOf(all);
    }

    private static boolean confirmsAfter(Values values, String rule, List<Limit> limits, boolean exact) {
        boolean after =
                values.get(rule + "confirm", "before", text -> Values.word(text, Confirm.class)) == Confirm.AFTER;
        if (after && (exact || limits.stream().anyMatch(limit -> limit.kind() == Limit.Kind.CONCURRENT))) {
            throw values.wrong(rule + "confirm", "it cannot be combined with ban, concurrent or count = failures");
        }
        return after;
    }

    static Limit smooth(String text) {
        Limit limit = Limit.parse(text);
        if (limit.kind() != Limit.Kind.SMOOTH) {
            throw new IllegalArgumentException("expected a limit that refills smoothly, such as 600/1m");
        }
        return limit;
    }

    private static List<Limit> defaultGuards(List<Limit> limits) {
        List<Limit> guards = limits.stream()
                .filter(limit -> limit.kind() != Limit.Kind.CONCURRENT)
                .map(limit ->
                        new Limit(Math.min(6 * limit.quota(), limit.window().toNanos()), limit.window()))
                .distinct()
                .toList();
        return guards.isEmpty() ? List.of(Limit.parse("600/1m")) : guards;
    }

    private static void checkName(Values values, String name) {
        String key = "rule." + name + ".limit";
        try {
            Rule.named(name);
        } catch (IllegalArgumentException e) {
            throw values.wrong(key, String.valueOf(e.getMessage()));
        }
        if (FORM_ENDPOINTS.contains(name)) {
            throw values.wrong(key, "the forms' limits are reported as " + name + ", so rename this rule");
        }
    }

    private static @Nullable RuleSettings readApi(Values values) {
        List<PathPattern> paths = values.unlessOff("api.path", "off", RuleSettings::paths);
        values.checkNeeded(
                "api.path", "api.limit", "api.guard", "api.resolver", "api.headers", "api.concurrent", "api.confirm");
        List<Limit> rates = values.unlessOff("api.limit", "100/1m", RuleSettings::limits);
        List<Limit> limits = withConcurrent(values, "api.", rates == null ? List.of() : rates);
        List<Limit> guards = values.unlessOff(
                "api.guard",
                "",
                text -> text.isEmpty()
                        ? defaultGuards(limits)
                        : Text.items(text).stream().map(RuleSettings::smooth).toList());
        boolean headers = values.flag("api.headers", true);
        KeyPart key = values.get(
                "api.resolver",
                "",
                name -> new KeyPart(name.isEmpty() ? KeyPart.Kind.API_KEY : KeyPart.Kind.RESOLVER, name));
        return paths == null
                ? null
                : new RuleSettings(
                        API,
                        limits,
                        paths,
                        List.of(),
                        Set.of(),
                        List.of(key),
                        new Cost.Fixed(1),
                        headers,
                        false,
                        confirmsAfter(values, "api.", limits, false),
                        false,
                        null,
                        null,
                        guards == null ? List.of() : guards);
    }

    private static List<Limit> limits(String text) {
        if (text.matches("(.*[ ,])?\\d{1,3},\\d{3}\\b.*")) {
            throw new IllegalArgumentException("a comma separates limits; write numbers without one, such as 1000/1h");
        }
        List<Limit> limits = Text.items(text).stream().map(Limit::parse).toList();
        if (limits.isEmpty()
                || limits.stream()
                                .map(limit -> List.of(limit.kind(), limit.window()))
                                .distinct()
                                .count()
                        < limits.size()) {
            throw new IllegalArgumentException(
                    "expected one or more limits with different windows, such as 5/1m, 20/1h");
        }
        return limits;
    }

    private static List<PathPattern> paths(String text) {
        if (text.matches(".*[^, ] /.*")) {
            throw new IllegalArgumentException("separate paths with commas, such as /login, /signup");
        }
        return Text.items(text).stream().map(PathPattern::parse).toList();
    }

    private static Set<String> methods(String text) {
        Set<String> methods = new TreeSet<>();
        for (String method : Text.items(text.toUpperCase(Locale.ROOT).replace(' ', ','))) {
            if (!METHODS.contains(method)) {
                throw new IllegalArgumentException(Text.quote(method) + " is not an HTTP method; the nearest is "
                        + Text.nearest(method, METHODS).orElseThrow());
            }
            methods.add(method);
        }
        if (methods.contains("GET")) {
            methods.add("HEAD");
        }
        return methods;
    }

    private static BitSet statuses(String text) {
        BitSet statuses = new BitSet();
        for (String item : Text.items(text.equalsIgnoreCase("none") ? "" : text)) {
            String[] ends = item.split(" ?[-\u2013] ?", 2);
            int from = (int) Values.wholeNumber(ends[0], 100, 599);
            statuses.set(from, (int) Values.wholeNumber(ends[ends.length - 1], from, 599) + 1);
        }
        return statuses;
    }

    private enum Confirm {
        BEFORE,
        AFTER
    }

    private enum Count {
        ALL,
        FAILURES
    }
}
