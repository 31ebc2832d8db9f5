package dev.weir;

import dev.weir.internal.text.Text;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A named rule, written in code. Each method sets the {@code ratelimit.rule.NAME.*} key that it is named after, in the
 * same words, and returns a new rule. Values are checked when the limiter takes the rule.
 *
 * @param name letters, digits, {@code -} and {@code _}; letter case is ignored
 * @param options the values by the last part of their key
 */
public record Rule(String name, Map<String, String> options) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,100}");

    /** @throws IllegalArgumentException if the name has other characters */
    public Rule {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(Text.quote(name)
                    + " is not a rule name; expected up to 100 letters, digits, - and _, such as login");
        }
        name = name.toLowerCase(Locale.ROOT);
        options = Map.copyOf(options);
    }

    /** A rule that still needs its {@link #limit}. */
    public static Rule named(String name) {
        return new Rule(name, Map.of());
    }

    /** One or more limits, such as {@code "5/1m, 20/1h"}. */
    public Rule limit(String limits) {
        return with("limit", limits);
    }

    /** How many of a client's requests may run at once. */
    public Rule concurrent(int requests) {
        return with("concurrent", String.valueOf(requests));
    }

    /** Lets a client that is well within its limit pass at once, and charges it in the background. */
    public Rule confirmAfter() {
        return with("confirm", "after");
    }

    /** Paths below the context path, such as {@code /orders/{id}} or {@code /api/*}. With none, the filter skips the rule. */
    public Rule path(String... paths) {
        return with("path", String.join(",", paths));
    }

    /** Paths that the rule leaves alone. */
    public Rule exclude(String... paths) {
        return with("exclude", String.join(",", paths));
    }

    /** The HTTP methods to count; by default all. */
    public Rule methods(String... methods) {
        return with("methods", String.join(",", methods));
    }

    /** Who is counted: {@code ip} (the default), {@code principal}, {@code api-key}, {@code header:NAME} and so on. */
    public Rule key(String key) {
        return with("key", key);
    }

    /** What a request costs: a number, {@code content-bytes} or {@code function:NAME}. */
    public Rule cost(String cost) {
        return with("cost", cost);
    }

    /** What a body of unknown length costs under {@code content-bytes}; by default the whole allowance. */
    public Rule unknownLengthCost(long bytes) {
        return with("unknown-length-cost", String.valueOf(bytes));
    }

    /** How long a client that hits the limit stays refused, such as {@code "15m"}. */
    public Rule ban(String duration) {
        return with("ban", duration);
    }

    /** Gives the charge back unless the request failed. */
    public Rule countFailures() {
        return with("count", "failures");
    }

    /** The statuses that are failures, such as {@code "401, 403"}; by default {@code 400-499}. */
    public Rule failureStatuses(String statuses) {
        return with("failure-statuses", statuses);
    }

    /** Counts and reports, but never refuses. */
    public Rule dryRun() {
        return with("dry-run", "true");
    }

    /** Whether responses carry this rule's quota fields; by default they do. */
    public Rule headers(boolean send) {
        return with("headers", String.valueOf(send));
    }

    private Rule with(String option, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(option, value);
        return new Rule(name, more);
    }
}
