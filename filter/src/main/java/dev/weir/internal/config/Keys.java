package dev.weir.internal.config;

import dev.weir.Rule;
import dev.weir.internal.text.FormIds;
import dev.weir.internal.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys that exist, and the ways in which people and platforms spell them. */
public final class Keys {
    public static final String PREFIX = "ratelimit.";
    public static final String FORM = PREFIX + "form.";
    public static final String RULE = PREFIX + "rule.";

    private static final String FORMS_DEFAULT = PREFIX + "forms.default";
    private static final Pattern FORM_SETTINGS = Pattern.compile("(?i)\\s*(standard|relaxed|strict|custom)\\b");

    private static final List<String> FIXED =
            Stream.of("""
            enabled config namespace jmx allow trusted-proxies client-ip-header extra-hops ipv6-prefix time-zone
            headers partition-secret cors.origins
            forms.path forms.default forms.disclose-policy forms.headers forms.dry-run forms.flood-guard
            forms.across-forms forms.whole-form forms.read-guard forms.schema forms.frame
            api.path api.limit api.guard api.resolver api.headers api.concurrent api.confirm
            store.timeout store.on-failure store.max-buckets store.database
            cluster.members cluster.port cluster.bind cluster.name cluster.dns cluster.config
            cluster.instance-name cluster.shards cluster.data-grid""".split("\\s+")).map(key -> PREFIX + key).toList();

    private static final List<String> RULE_OPTIONS = List.of(
            "limit",
            "concurrent",
            "confirm",
            "path",
            "exclude",
            "methods",
            "key",
            "headers",
            "dry-run",
            "count",
            "failure-statuses",
            "ban",
            "unknown-length-cost",
            "cost");

    private Keys() {}

    /** Every key, with that rule name and that form id where one belongs. */
    public static List<String> all(String ruleName, String formId) {
        List<String> keys = new ArrayList<>(FIXED);
        keys.add(FORM + formId);
        RULE_OPTIONS.forEach(option -> keys.add(RULE + ruleName + "." + option));
        return keys;
    }

    public static Map<String, String> of(Rule rule) {
        Map<String, String> values = new HashMap<>();
        rule.options().forEach((option, value) -> values.put(RULE + rule.name() + "." + option, value));
        return values;
    }

    static boolean isOurs(String key) {
        return Text.tidy(key).regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** The one spelling of a key, which has to exist. */
    static String canonical(String typed, String value) {
        String key = Text.tidy(typed).toLowerCase(Locale.ROOT);
        if (key.startsWith(FORM) && key.length() > FORM.length()) {
            return FORM + FormIds.canonical(key.substring(FORM.length()));
        }
        String[] parts = key.split("\\.", 4);
        List<String> known = all(parts.length > 2 ? parts[2] : "NAME", parts[parts.length - 1]);
        if (!known.contains(key)) {
            // Any word is a form's id, so that key would be nearest to every slip under ratelimit.forms.
            if (!FORM_SETTINGS.matcher(value).lookingAt() || Text.distance(key, FORMS_DEFAULT) <= 2) {
                known.removeIf(candidate -> candidate.startsWith(FORM));
            }
            throw new IllegalArgumentException("Unknown key " + Text.quote(typed) + " with the value "
                    + Text.quote(
                            key.matches(".*(secr|data|jdbc|url|passw).*") || value.contains("jdbc:") ? "..." : value)
                    + ". The nearest known key is "
                    + Text.nearest(key, known).orElseThrow() + ".");
        }
        return key;
    }

    /** An underscore may be a dot, a dash or itself, so names that the other sources use are tried first. */
    static Optional<String> fromEnvironment(String variable, Set<String> keysInUse) {
        String name = variable.toUpperCase(Locale.ROOT);
        Stream<String> candidates = Stream.concat(FIXED.stream(), keysInUse.stream());
        return candidates
                .filter(key -> inEnvironment(key).equals(name))
                .findFirst()
                .or(() -> after(FORM, name).map(id -> FORM + FormIds.canonical(id)))
                .or(() -> after(RULE, name).flatMap(rest -> ruleKey(rest, keysInUse)));
    }

    static String ruleName(String key) {
        return key.substring(RULE.length(), key.lastIndexOf('.'));
    }

    private static Optional<String> ruleKey(String rest, Set<String> keysInUse) {
        return RULE_OPTIONS.stream()
                .filter(option -> rest.endsWith("-" + option))
                .findFirst()
                .map(option -> {
                    String name = rest.substring(0, rest.length() - option.length() - 1);
                    String spelled = keysInUse.stream()
                            .filter(key -> key.startsWith(RULE))
                            .map(Keys::ruleName)
                            .filter(used -> used.replace('_', '-').equals(name))
                            .findFirst()
                            .orElse(name);
                    return RULE + spelled + "." + option;
                });
    }

    private static Optional<String> after(String prefix, String variable) {
        return variable.startsWith(inEnvironment(prefix)) && variable.length() > prefix.length()
                ? Optional.of(variable.substring(prefix.length())
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '-'))
                : Optional.empty();
    }

    private static String inEnvironment(String key) {
        return key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
    }
}
