package dev.weir.internal.config;

import dev.weir.internal.text.FormIds;
import dev.weir.internal.text.Text;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Environment variables, and the keys that they stand for. */
final class Variables {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final String PREFIX = nameOf(Keys.PREFIX);

    private Variables() {}

    static String nameOf(String key) {
        return key.toUpperCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "_");
    }

    static boolean isOurs(String variable) {
        return variable.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** A template leaves a variable empty when it has nothing for it, and Kubernetes sets NAME_PORT for each service. */
    static boolean isSetting(String value) {
        return !Text.tidy(value).isEmpty() && !value.startsWith("tcp://");
    }

    /** The keys that the variables set. Unknown ones are only logged, since platforms inject such names. */
    static Map<String, String> read(Map<String, String> environment, Set<String> keysInUse) {
        Map<String, String> values = new HashMap<>();
        List<String> unknown = new ArrayList<>();
        new TreeMap<>(environment).forEach((variable, value) -> {
            if (isOurs(variable) && !Text.tidy(value).isEmpty()) {
                keyOf(variable, keysInUse)
                        .filter(key -> isSetting(value))
                        .ifPresentOrElse(
                                key -> Sources.putOnce(values, key, value), () -> unknown.add(Text.quote(variable)));
            }
        });
        if (!unknown.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "These environment variables are no settings, and are ignored: " + String.join(", ", unknown));
        }
        return values;
    }

    /** An underscore may be a dot, a dash or itself, so names that the other sources use are tried first. */
    static Optional<String> keyOf(String variable, Set<String> keysInUse) {
        String name = variable.toUpperCase(Locale.ROOT);
        return spelled(
                        name,
                        Stream.concat(Keys.FIXED.stream(), keysInUse.stream()).toList())
                .or(() -> after(Keys.FORM, name).map(id -> Keys.FORM + FormIds.canonical(id)))
                .or(() -> after(Keys.RULE, name).flatMap(rest -> ruleKey(rest, keysInUse)));
    }

    private static Optional<String> ruleKey(String rest, Set<String> keysInUse) {
        List<String> rules = keysInUse.stream()
                .filter(key -> key.startsWith(Keys.RULE))
                .map(Keys::ruleName)
                .distinct()
                .toList();
        for (RuleOption<?> option : RuleOption.ALL) {
            for (String end : List.of("-" + option.name(), "-" + Keys.letters(option.name()))) {
                if (rest.endsWith(end)) {
                    String name = rest.substring(0, rest.length() - end.length());
                    return Optional.of(Keys.RULE + spelled(nameOf(name), rules).orElse(name) + "." + option.name());
                }
            }
        }
        return Optional.empty();
    }

    /** The candidate with that name as a variable, or else in Spring Boot's convention, which drops dashes. */
    private static Optional<String> spelled(String name, List<String> candidates) {
        return Stream.concat(
                        candidates.stream().filter(key -> nameOf(key).equals(name)),
                        candidates.stream()
                                .filter(key -> !key.startsWith(Keys.FORM))
                                .filter(key -> nameOf(key.replace("-", "")).equals(name)))
                .findFirst();
    }

    private static Optional<String> after(String prefix, String variable) {
        return variable.startsWith(nameOf(prefix)) && variable.length() > prefix.length()
                ? Optional.of(variable.substring(prefix.length())
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '-'))
                : Optional.empty();
    }
}
