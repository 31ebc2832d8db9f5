package dev.weir.internal.config;

import dev.weir.Rule;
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

    public static Values of(Rule... rules) {
        Map<String, String> text = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (Rule rule : rules) {
            if (!names.add(rule.name())) {
                throw new IllegalArgumentException("There are two rules named " + rule.name() + ".");
            }
            text.put(Keys.RULE + rule.name() + ".limit", "");
            text.putAll(Sources.canonical(Keys.of(rule)));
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
        if (value.contains(" #") || value.startsWith("# ")) {
            throw wrong(key, "a comment needs a line of its own");
        } else if (QUOTED.matcher(value).matches()) {
            throw wrong(key, "write the value without quotes");
        } else if (has(key) && Text.items(value).isEmpty()) {
            throw wrong(key, "the list has no item");
        }
        try {
            return reader.apply(value);
        } catch (IllegalArgumentException e) {
            throw wrong(key, Objects.requireNonNullElse(e.getMessage(), "not valid"));
        }
    }

    <T> @Nullable T optional(String key, Function<String, T> reader) {
        return has(key) ? get(key, "", reader) : null;
    }

    /** For what can be turned {@code off}. */
    <T> @Nullable T unlessOff(String key, String defaultText, Function<String, T> reader) {
        return get(key, defaultText, "off"::equalsIgnoreCase) ? null : get(key, defaultText, reader);
    }

    boolean flag(String key, boolean byDefault) {
        return get(key, String.valueOf(byDefault), value -> switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("expected true or false");
        });
    }

    int number(String key, int byDefault, int least, int most) {
        return get(key, String.valueOf(byDefault), value -> (int) wholeNumber(value, least, most));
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
        String value = key.equals("partition-secret") || key.equals("store.database")
                ? "..."
                : text.getOrDefault(Keys.PREFIX + key, "").strip();
        return new IllegalArgumentException(Keys.PREFIX + key + " = " + Text.quote(value) + ": " + reason);
    }

    static long wholeNumber(String text, long least, long most) {
        String digits = text.replace("_", "");
        if (!digits.matches("\\d{1,18}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
            throw new IllegalArgumentException("expected a whole number from " + least + " to " + most);
        }
        return Long.parseLong(digits);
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

    /** Checks that the text can be a header's or a method's name. */
    static String token(String text) {
        if (!text.matches("[\\w-]+")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a name; expected letters, digits and dashes");
        }
        return text;
    }
}
