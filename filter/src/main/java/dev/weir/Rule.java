package dev.weir;

import static java.util.stream.Collectors.joining;

import dev.weir.internal.config.Keys;
import dev.weir.internal.text.Durations;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A named rule, written in code. Each method sets the {@code ratelimit.rule.NAME.*} key that it is named after, from a
 * typed value or from text in that key's words, and returns a new rule. A wrong value throws
 * {@link IllegalArgumentException} at once. Options that do not go together throw it when the limiter takes the rule.
 *
 * @param name letters, digits, {@code -} and {@code _}; letter case is ignored
 * @param options the values by the last part of their key
 */
public record Rule(String name, Map<String, String> options) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,100}");

    /** @throws IllegalArgumentException if the name has other characters, or an option is unknown or wrong */
    public Rule {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(Text.quote(name)
                    + " is not a rule name; expected up to 100 letters, digits, - and _, such as login");
        }
        name = name.toLowerCase(Locale.ROOT);
        Map<String, String> checked = new HashMap<>();
        for (Map.Entry<String, String> option : options.entrySet()) {
            checked.put(Keys.checkOption(name, option.getKey(), option.getValue()), option.getValue());
        }
        options = Map.copyOf(checked);
    }

    /** A rule that still needs its {@link #limit(Limit...) limit}, or {@link #concurrent}. */
    public static Rule named(String name) {
        return new Rule(name, Map.of());
    }

    /** One or more limits, no two of one kind with the same window. */
    public Rule limit(Limit... limits) {
        return limit(Arrays.stream(limits).map(Limit::toString).collect(joining(", ")));
    }

    /** One or more limits, such as {@code "5/1m, 20/1h"} or {@code "100000/month"}. */
    public Rule limit(String limits) {
        return option("limit", limits);
    }

    /** How many of a client's requests may run at once. */
    public Rule concurrent(int requests) {
        return option("concurrent", String.valueOf(requests));
    }

    /** Paths below the context path, such as {@code /orders/{id}} or {@code /api/*}. With none, the filter skips the rule. */
    public Rule path(String... paths) {
        return option("path", String.join(",", paths));
    }

    /** Paths that the rule leaves alone. */
    public Rule exclude(String... paths) {
        return option("exclude", String.join(",", paths));
    }

    /** The HTTP methods to count; by default all. */
    public Rule methods(String... methods) {
        return option("methods", String.join(",", methods));
    }

    /** Who is counted: {@code ip} (the default), {@code principal}, {@code api-key}, {@code header:NAME} and so on. */
    public Rule key(String key) {
        return option("key", key);
    }

    /** What each request costs; by default 1. */
    public Rule cost(long units) {
        return cost(String.valueOf(units));
    }

    /** What a request costs: a number, {@code content-bytes} or {@code function:NAME}. */
    public Rule cost(String cost) {
        return option("cost", cost);
    }

    /** What {@code content-bytes} reserves for a body of unknown length, until it has been measured; by default 1. */
    public Rule unknownLengthCost(long bytes) {
        return option("unknown-length-cost", String.valueOf(bytes));
    }

    /** How long a client that hits the limit stays refused: whole seconds, up to 366 days. */
    public Rule ban(Duration duration) {
        return ban(Durations.format(Durations.checkWindow("a ban", duration)));
    }

    /** How long a client that hits the limit stays refused, such as {@code "15m"}. */
    public Rule ban(String duration) {
        return option("ban", duration);
    }

    /** Gives the charge back if the request succeeded. */
    public Rule countFailures() {
        return option("count", "failures");
    }

    /** Tells failures by their status alone: these are failures, and no others. */
    public Rule failureStatuses(int... statuses) {
        return failureStatuses(
                statuses.length == 0
                        ? "none"
                        : Arrays.stream(statuses).mapToObj(String::valueOf).collect(joining(", ")));
    }

    /** Tells failures by their status alone, such as {@code "401, 403"} or {@code "400-499"}. */
    public Rule failureStatuses(String statuses) {
        return option("failure-statuses", statuses);
    }

    /** Lets a client that is well within its limit pass at once, and charges it in the background. */
    public Rule confirmAfter() {
        return option("confirm", "after");
    }

    /** Counts and reports, but never refuses. */
    public Rule dryRun() {
        return option("dry-run", "true");
    }

    /** Whether responses carry this rule's quota fields; by default they do. */
    public Rule headers(boolean send) {
        return option("headers", String.valueOf(send));
    }

    /** Sets any option by the last part of its key, as in {@code option("dry-run", "false")}. Empty text is the default. */
    public Rule option(String option, String text) {
        Map<String, String> more = new HashMap<>(options);
        more.put(Keys.checkOption(name, option, text), text);
        return new Rule(name, more);
    }
}
