package dev.weir.internal.config;

import dev.weir.internal.text.Text;
import java.lang.System.Logger.Level;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the keys from where they may stand, the stronger source over the weaker. */
public final class Sources {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final String CONFIG = Keys.PREFIX + "config";
    private static final String RESOURCE = "ratelimit.properties";

    private Sources() {}

    /** Keys set in code, over the file that they name, if any. */
    public static Values only(Map<String, String> code) {
        return merge(List.of(code), Map.of(), Map.of(), null);
    }

    /** Reads every source. The parameters are the layers between the file and the environment, weakest first. */
    public static Values read(List<Map<String, String>> parameters, ClassLoader loader) {
        Properties system = System.getProperties();
        Map<String, String> properties = new HashMap<>();
        system.stringPropertyNames().forEach(name -> properties.put(name, system.getProperty(name, "")));
        return merge(parameters, System.getenv(), ours(properties), loader.getResource(RESOURCE));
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
        String file = Stream.of(strongest.get(CONFIG), environment.get("RATELIMIT_CONFIG"), middle.get(CONFIG))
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
        values.putAll(fromEnvironment(environment, keysInUse));
        values.putAll(strongest);
        return new Values(values);
    }

    private static Map<String, String> fromEnvironment(Map<String, String> environment, Set<String> keysInUse) {
        Map<String, String> values = new HashMap<>();
        List<String> unknown = new ArrayList<>();
        new TreeMap<>(environment).forEach((variable, value) -> {
            if (variable.regionMatches(true, 0, "RATELIMIT_", 0, Keys.PREFIX.length())) {
                Keys.fromEnvironment(variable, keysInUse)
                        // Kubernetes sets NAME_PORT=tcp://... for each service.
                        .filter(key -> !value.startsWith("tcp://"))
                        .ifPresentOrElse(key -> putOnce(values, key, value), () -> unknown.add(Text.quote(variable)));
            }
        });
        if (!unknown.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "These environment variables are no settings, and are ignored: " + String.join(", ", unknown));
        }
        return values;
    }

    static Map<String, String> canonical(Map<String, String> layer) {
        Map<String, String> values = new HashMap<>();
        new TreeMap<>(layer).forEach((typed, value) -> putOnce(values, Keys.canonical(typed, value), value));
        return values;
    }

    static void putOnce(Map<String, String> values, String key, String value) {
        String earlier = values.put(key, value);
        if (earlier != null && !Text.tidy(earlier).equals(Text.tidy(value))) {
            throw new IllegalArgumentException(Text.quote(key) + " is set twice, to different values. Keep one.");
        }
    }
}
