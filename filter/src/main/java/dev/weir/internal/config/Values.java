package dev.weir.internal.config;

import dev.weir.Rule;
import dev.weir.internal.text.Numbers;
import dev.weir.internal.text.Text;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Known keys with their text. Whatever goes wrong in reading a value is reported with the key and the value. */
public record Values(Map<String, String> text) {
    private static final Pattern QUOTED = Pattern.compile("[\"'\u201C\u2018].*[\"'\u201D\u2019]");
    private static final Pattern COMMENT = Pattern.compile("^# | #| (?:!|;|//|--) ");

    /** As shells, Kubernetes and template engines write them. */
    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\$\\{[^}]+}|\\$\\(\\w+\\)|\\{\\{[^}]+}}|^\\$[A-Z][A-Z_]+$");

    public static Values of(Rule... rules) {
        Map<String, String> text = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (Rule rule : rules) {
            if (!names.add(rule.name())) {
                throw new IllegalArgumentException("There are two rules named " + rule.name() + ".");
            }
            text.putAll(Keys.of(rule));
        }
        return new Values(text);
    }

    /** These values, with the named rules of the others in place of their own. */
    public Values withRulesOf(Values others) {
        Map<String, String> merged = new HashMap<>(text);
        merged.keySet().removeIf(key -> key.startsWith(Keys.RULE));
        merged.putAll(others.text);
        return new Values(merged);
    }

    /** Keys here and below are given without their {@code ratelimit.} prefix. An empty value counts as none. */
    boolean has(String key) {
        return !Text.tidy(text.getOrDefault(Keys.PREFIX + key, "")).isEmpty();
    }

    <T> T get(String key, String defaultText, Function<String, T> reader) {
        String value = has(key) ? Text.tidy(text.getOrDefault(Keys.PREFIX + key, "")) : defaultText;
        if (COMMENT.matcher(value).find()) {
            throw wrong(key, "a comment needs a line of its own, which starts with #");
        } else if (PLACEHOLDER.matcher(value).find()) {
            throw wrong(
                    key,
                    "nothing has filled in the placeholder, and Weir does not. To take the value from the"
                            + " environment, set " + Text.quote(Variables.nameOf(Keys.PREFIX + key)));
        } else if (QUOTED.matcher(value).matches()) {
            throw wrong(key, "write the value without quotes");
        } else if (has(key) && Text.items(value).isEmpty()) {
            throw wrong(key, "the list has no item");
        }
        try {
            return reader.apply(value);
        } catch (IllegalArgumentException e) {
            String reason = Objects.requireNonNullElse(e.getMessage(), "not valid");
            throw wrong(
                    key, value.contains(";") ? "a semicolon separates nothing here; use commas. " + reason : reason);
        }
    }

    <T> @Nullable T optional(String key, Function<String, T> reader) {
        return has(key) ? get(key, "", reader) : null;
    }

    /** For what can be turned {@code off}. */
    <T> @Nullable T unlessOff(String key, String defaultText, Function<String, T> reader) {
        return get(key, defaultText, Values::isOff) ? null : get(key, defaultText, reader);
    }

    boolean flag(String key, boolean byDefault) {
        return get(key, String.valueOf(byDefault), Values::flag);
    }

    int number(String key, int byDefault, int least, int most) {
        return get(key, String.valueOf(byDefault), value -> (int) Numbers.parse(value, least, most));
    }

    /** Throws if one of the others is set where the key on which they depend is not mentioned. */
    void checkNeeded(String needed, String... others) {
        for (String other : others) {
            if (has(other) && !text.containsKey(Keys.PREFIX + needed)) {
                throw wrong(other, "it applies only with " + Keys.PREFIX + needed);
            }
        }
    }

    IllegalArgumentException wrong(String key, String reason) {
        String whole = Keys.PREFIX + key;
        return new IllegalArgumentException(
                whole + " = " + Keys.quote(whole, text.getOrDefault(whole, "").strip()) + ": " + reason);
    }

    static boolean flag(String text) {
        if (!isOff(text) && !text.matches("(?i)true|yes|on")) {
            throw new IllegalArgumentException("expected true or false");
        }
        return !isOff(text);
    }

    /** A YAML parser turns {@code off} into {@code false}. */
    static boolean isOff(String text) {
        return text.matches("(?i)off|false|no");
    }

    /** Reads an enum's constant, written in lower case with dashes. */
    static <E extends Enum<E>> E word(String text, Class<E> type) {
        List<String> words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        int index = words.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new IllegalArgumentException("expected one of " + String.join(", ", words));
        }
        return type.getEnumConstants()[index];
    }

    /** Rules out the names under which CGI and nginx hand a header on, since no request has those. */
    static String headerName(String text) {
        String sent = text.replaceFirst("(?i)^\\$?http_", "").replace('_', '-');
        if (text.matches("(?i)\\$?http_\\w+|x_forwarded_for|x_real_ip")) {
            throw new IllegalArgumentException("expected the header's name as it is sent: " + Text.quote(sent));
        } else if (sent.matches("(?i)\\$?remote-addr") && text.contains("_")) {
            throw new IllegalArgumentException("that is the peer's address, which is the default, and not a header");
        } else if (!text.matches("[\\w.-]+")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a header's name; expected letters, digits and dashes");
        }
        return text;
    }
}
