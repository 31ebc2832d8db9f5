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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys that exist, and the ways in which people and frameworks spell them. */
public final class Keys {
    public static final String PREFIX = "ratelimit.";
    public static final String FORM = PREFIX + "form.";
    public static final String RULE = PREFIX + "rule.";

    static final List<String> FIXED =
            Stream.of("""
            enabled config namespace jmx allow trusted-proxies client-ip-header extra-hops ipv6-prefix time-zone
            headers partition-secret cors.origins refusal-body request-id-header refusals
            forms.path forms.default forms.disclose-policy forms.headers forms.dry-run forms.flood-guard
            forms.across-forms forms.whole-form forms.read-guard forms.schema forms.frame
            api.path api.limit api.concurrent api.confirm api.guard api.resolver api.headers
            store.timeout store.on-failure store.max-buckets store.database
            cluster.members cluster.port cluster.bind cluster.name cluster.dns cluster.config
            cluster.instance-name cluster.shards cluster.data-grid""".split("\\s+")).map(key -> PREFIX + key).toList();

    private static final String FORMS_DEFAULT = PREFIX + "forms.default";
    private static final Pattern FORM_SETTINGS = Pattern.compile("(?i)\\s*(standard|relaxed|strict|custom)\\b");
    private static final Pattern SECRET = Pattern.compile("(?i)secr|passw|datab|datas|jdbc");

    /** How Spring and Quarkus write a name that is a number or has dots. */
    private static final Pattern ENCLOSED_NAME =
            Pattern.compile("^(ratelimit\\.(?:form|rule))(?:\\.?\\[([^]]+)]|\\.\"([^\"]+)\")");

    private Keys() {}

    /** Every key, with that rule name and that form id where one belongs. */
    public static List<String> all(String ruleName, String formId) {
        List<String> keys = new ArrayList<>(FIXED);
        keys.add(FORM + formId);
        RuleOption.ALL.forEach(option -> keys.add(RULE + ruleName + "." + option.name()));
        return keys;
    }

    /** The keys that a rule in code stands for. One with no options has a key too, so that it cannot go unnoticed. */
    public static Map<String, String> of(Rule rule) {
        Map<String, String> options = rule.options().isEmpty() ? Map.of("limit", "") : rule.options();
        Map<String, String> values = new HashMap<>();
        options.forEach((option, value) -> values.put(RULE + rule.name() + "." + option, value));
        return values;
    }

    /** Checks one option of a rule by itself, and returns the one spelling of its name. */
    public static String checkOption(String rule, String typed, String value) {
        List<String> names = RuleOption.ALL.stream().map(RuleOption::name).toList();
        for (RuleOption<?> option : RuleOption.ALL) {
            if (letters(option.name()).equals(letters(typed))) {
                option.read(new Values(Map.of(RULE + rule + "." + option.name(), value)), "rule." + rule + ".");
                return option.name();
            }
        }
        throw new IllegalArgumentException("A rule has no option " + Text.quote(typed) + ". The nearest is "
                + Text.nearest(typed, names).orElseThrow() + ".");
    }

    static boolean isOurs(String key) {
        return Text.tidy(key).regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** The one spelling of a key, which has to exist. */
    static String canonical(String typed, String value) {
        String key =
                ENCLOSED_NAME.matcher(Text.tidy(typed).toLowerCase(Locale.ROOT)).replaceFirst("$1.$2$3");
        if (key.startsWith(FORM) && key.length() > FORM.length()) {
            return FORM + FormIds.canonical(key.substring(FORM.length()));
        }
        String[] parts = key.split("\\.", 4);
        List<String> known = all(parts.length > 2 ? parts[2] : "NAME", parts[parts.length - 1]);
        Optional<String> meant = known.contains(key)
                ? Optional.of(key)
                : known.stream()
                        .filter(candidate -> letters(candidate).equals(letters(key)))
                        .findFirst();
        return meant.filter(found -> key.startsWith(PREFIX) && !found.startsWith(FORM))
                .orElseThrow(() -> unknown(typed, key, value, known));
    }

    static boolean isFormSetting(String value) {
        return FORM_SETTINGS.matcher(value).lookingAt();
    }

    static String ruleName(String key) {
        return key.substring(RULE.length(), key.lastIndexOf('.'));
    }

    /** What {@code dry-run}, {@code dry_run} and {@code dryRun} have in common. */
    static String letters(String words) {
        return words.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** A value as a message may show it. A mistyped key hides what the right one would. */
    static String quote(String key, String value) {
        boolean named = key.startsWith(RULE) || key.startsWith(FORM);
        return Text.quote((!named && SECRET.matcher(key).find()) || value.contains("jdbc:") ? "..." : value);
    }

    private static IllegalArgumentException unknown(String typed, String key, String value, List<String> known) {
        // Any word is a form's id, so that key would be nearest to every slip under ratelimit.forms.
        if (!isFormSetting(value) || Text.distance(key, FORMS_DEFAULT) <= 2) {
            known.removeIf(candidate -> candidate.startsWith(FORM));
        }
        return new IllegalArgumentException("Unknown key " + Text.quote(typed) + " with the value " + quote(key, value)
                + ". The nearest known key is " + Text.nearest(key, known).orElseThrow() + ".");
    }
}
