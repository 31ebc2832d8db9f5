package dev.weir.internal.config;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.text.Text;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the keys from where they may stand, the stronger source over the weaker. */
public final class Sources {
    private static final String CONFIG = Keys.PREFIX + "config";
    private static final String RESOURCE = "ratelimit.properties";
    private static final Pattern LIST_ITEM = Pattern.compile("(?i)(?!ratelimit\\.form\\b)(.+)\\[(\\d{1,9})]");

    private Sources() {}

    /** Keys set in code, over the file that they name, if any. */
    public static Values only(Map<String, String> code) {
        return merge(List.of(code), Map.of(), Map.of(), null);
    }

    /**
     * Reads every source. From the weakest, they are the file, MicroProfile Config, the parameters in their order, the
     * environment and system properties.
     */
    public static Values read(List<Map<String, String>> parameters, ClassLoader loader) {
        Properties system = System.getProperties();
        Map<String, String> properties = new HashMap<>();
        system.stringPropertyNames().forEach(name -> properties.put(name, system.getProperty(name, "")));
        List<Map<String, String>> layers = new ArrayList<>(parameters);
        Map<String, String> environment = new HashMap<>(System.getenv());
        if (Classes.exists("org.eclipse.microprofile.config.Config")) {
            MicroProfileSource.find(loader, environment, properties).ifPresent(source -> {
                layers.add(0, source.keys());
                environment.putAll(source.variables());
            });
        }
        return merge(layers, environment, ours(properties), loader.getResource(RESOURCE));
    }

    /** Leaves out what belongs to others, in a source that is shared with them. */
    public static Map<String, String> ours(Map<String, String> shared) {
        Map<String, String> ours = new HashMap<>(shared);
        ours.keySet().removeIf(key -> !Keys.isOurs(key));
        return ours;
    }

    static Values merge(
            List<Map<String, String>> parameters,
            Map<String, String> environment,
            Map<String, String> system,
            @Nullable URL onClassPath) {
        Map<String, String> middle = new HashMap<>();
        parameters.forEach(layer -> middle.putAll(canonical(layer)));
        Map<String, String> strongest = canonical(system);
        String variable = environment.getOrDefault("RATELIMIT_CONFIG", "");
        String file = Stream.of(
                        strongest.get(CONFIG), Variables.isSetting(variable) ? variable : null, middle.get(CONFIG))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
                .strip();

        Map<String, String> values = new HashMap<>();
        if (!file.isEmpty()) {
            values.putAll(canonical(PropertiesFile.read(Path.of(file))));
        } else if (onClassPath != null) {
            values.putAll(canonical(PropertiesFile.read(onClassPath)));
        }
        if (values.containsKey(CONFIG)) {
            throw new IllegalArgumentException(CONFIG + " has no effect inside a configuration file. Set it as a system"
                    + " property, an environment variable or a context parameter.");
        }
        values.putAll(middle);
        Set<String> keysInUse = new TreeSet<>(values.keySet());
        keysInUse.addAll(strongest.keySet());
        values.putAll(Variables.read(environment, keysInUse));
        values.putAll(strongest);
        return new Values(values);
    }

    /** Also joins a list that a framework gives item by item, as {@code path[0]}, {@code path[1]} and so on. */
    static Map<String, String> canonical(Map<String, String> layer) {
        Map<String, String> values = new HashMap<>();
        Map<String, SortedMap<Integer, String>> lists = new HashMap<>();
        new TreeMap<>(layer).forEach((typed, value) -> {
            Matcher item = LIST_ITEM.matcher(typed);
            if (item.matches()) {
                lists.computeIfAbsent(Keys.canonical(item.group(1), value), key -> new TreeMap<>())
                        .put(Integer.valueOf(item.group(2)), value);
            } else {
                putOnce(values, Keys.canonical(typed, value), value);
            }
        });
        lists.forEach((key, items) -> values.putIfAbsent(key, String.join(", ", items.values())));
        return values;
    }

    static void putOnce(Map<String, String> values, String key, String value) {
        String earlier = values.put(key, value);
        if (earlier != null && !Text.tidy(earlier).equals(Text.tidy(value))) {
            throw new IllegalArgumentException(Text.quote(key) + " is set twice, to different values. Keep one.");
        }
    }
}
