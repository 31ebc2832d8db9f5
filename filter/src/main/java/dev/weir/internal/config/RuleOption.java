package dev.weir.internal.config;

import dev.weir.Limit;
import dev.weir.internal.request.PathPattern;
import dev.weir.internal.text.Durations;
import dev.weir.internal.text.Numbers;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The table of a rule's options. Keys, environment variables, {@link dev.weir.Rule} and the annotation all have these
 * and no others, and read them alike. What an option demands of another is in {@link RuleSettings}.
 *
 * @param byDefault the text that stands in where the option is not set
 */
record RuleOption<T>(String name, String byDefault, Function<String, T> reader) {
    static final RuleOption<List<Limit>> LIMIT = new RuleOption<>("limit", "off", listOrOff(RuleOption::limits));
    static final RuleOption<List<Limit>> CONCURRENT = new RuleOption<>(
            "concurrent", "off", listOrOff(text -> List.of(Limit.concurrent(Numbers.parse(text, 1, 1_000_000)))));
    static final RuleOption<List<PathPattern>> PATH = new RuleOption<>("path", "off", listOrOff(RuleOption::paths));
    static final RuleOption<List<PathPattern>> EXCLUDE = new RuleOption<>("exclude", "off", PATH.reader);
    static final RuleOption<Set<String>> METHODS = new RuleOption<>("methods", "*", RuleOption::methods);
    static final RuleOption<List<KeyPart>> KEY = new RuleOption<>("key", "ip", KeyPart::parseAll);
    static final RuleOption<Cost> COST = new RuleOption<>("cost", "1", Cost::parse);
    static final RuleOption<Long> UNKNOWN_LENGTH_COST =
            new RuleOption<>("unknown-length-cost", "1", text -> Numbers.parse(text, 1, Long.MAX_VALUE));
    static final RuleOption<Boolean> HEADERS = new RuleOption<>("headers", "true", Values::flag);
    static final RuleOption<Boolean> DRY_RUN = new RuleOption<>("dry-run", "false", Values::flag);
    static final RuleOption<Count> COUNT = new RuleOption<>("count", "all", text -> Values.word(text, Count.class));
    static final RuleOption<BitSet> FAILURE_STATUSES =
            new RuleOption<>("failure-statuses", "none", RuleOption::statuses);
    static final RuleOption<Optional<Duration>> BAN = new RuleOption<>("ban", "off", RuleOption::ban);
    static final RuleOption<Confirm> CONFIRM =
            new RuleOption<>("confirm", "before", text -> Values.word(text, Confirm.class));

    /** A variable's name is matched against these by its end, so {@code unknown-length-cost} precedes {@code cost}. */
    static final List<RuleOption<?>> ALL = List.of(
            LIMIT,
            CONCURRENT,
            PATH,
            EXCLUDE,
            METHODS,
            KEY,
            UNKNOWN_LENGTH_COST,
            COST,
            HEADERS,
            DRY_RUN,
            COUNT,
            FAILURE_STATUSES,
            BAN,
            CONFIRM);

    private static final List<String> HTTP_METHODS = Text.items("GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS, TRACE,"
            + " CONNECT, QUERY, SEARCH, REPORT, PROPFIND, PROPPATCH, MKCOL, COPY, MOVE, LOCK, UNLOCK, PURGE");

    enum Count {
        ALL,
        FAILURES
    }

    enum Confirm {
        BEFORE,
        AFTER
    }

    /** The option's value for the rule whose keys start with that, such as {@code rule.login.}. */
    T read(Values values, String rule) {
        return values.get(rule + name, byDefault, reader);
    }

    /** For guards and the forms' limits, which take no other kind. */
    static Limit smoothLimit(String text) {
        Limit limit = Limit.parse(text);
        if (limit.kind() != Limit.Kind.SMOOTH) {
            throw new IllegalArgumentException("expected a limit that refills smoothly, such as 600/1m");
        }
        return limit;
    }

    static List<Limit> smoothLimits(String text) {
        return limits(text, RuleOption::smoothLimit);
    }

    private static <E> Function<String, List<E>> listOrOff(Function<String, List<E>> reader) {
        return text -> Values.isOff(text) ? List.of() : reader.apply(text);
    }

    private static List<Limit> limits(String text) {
        return limits(text, Limit::parse);
    }

    private static List<Limit> limits(String text, Function<String, Limit> reader) {
        if (text.matches("(.*[ ,])?\\d{1,3},\\d{3}\\b.*")) {
            throw new IllegalArgumentException("a comma separates limits; write numbers without one, such as 1000/1h");
        }
        List<Limit> limits = Text.items(text).stream().map(reader).toList();
        long periods = limits.stream()
                .map(limit -> List.of(limit.kind(), limit.window()))
                .distinct()
                .count();
        if (periods < limits.size()) {
            throw new IllegalArgumentException("expected limits with different windows, such as 5/1m, 20/1h");
        }
        return limits;
    }

    /** A last slash names a folder, and so all that is in it. The root is the exception: it is also the home page. */
    private static List<PathPattern> paths(String text) {
        if (text.matches(".*[^, ] /.*")) {
            throw new IllegalArgumentException("separate paths with commas, such as /login, /signup");
        }
        return Text.items(text).stream()
                .map(item -> {
                    PathPattern path = PathPattern.parse(item);
                    boolean folder = item.endsWith("/") && !path.segments().isEmpty() && !path.isOpenEnded();
                    return folder ? path.then("*") : path;
                })
                .toList();
    }

    private static Set<String> methods(String text) {
        Set<String> methods = new TreeSet<>();
        if (text.matches("(?i)\\*|all|any")) {
            return methods;
        }
        for (String method : Text.items(text.toUpperCase(Locale.ROOT).replace(' ', ','))) {
            if (!HTTP_METHODS.contains(method)) {
                throw new IllegalArgumentException(Text.quote(method) + " is not an HTTP method; expected * alone, or"
                        + " methods separated by commas. The nearest is "
                        + Text.nearest(method, HTTP_METHODS).orElseThrow());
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
            int from = (int) Numbers.parse(ends[0], 100, 599);
            statuses.set(from, (int) Numbers.parse(ends[ends.length - 1], from, 599) + 1);
        }
        return statuses;
    }

    private static Optional<Duration> ban(String text) {
        return Values.isOff(text)
                ? Optional.empty()
                : Optional.of(Durations.checkWindow("a ban", Durations.parse(text)));
    }
}
