package dev.weir.internal.spring;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.StringUtils;

/** Reads the {@code ratelimit.} keys of Spring's environment. */
final class EnvironmentSettings {
    private EnvironmentSettings() {}

    /**
     * A layer for each source, weakest first, so that the strongest one with a list gives the whole of it. A value that
     * is overridden is left out, since its placeholders need not resolve.
     */
    static List<Map<String, String>> read(ConfigurableEnvironment environment) {
        List<Map<String, String>> layers = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> listed && !isReadByTheCore(source)) {
                Map<String, String> layer = new HashMap<>();
                for (String key : listed.getPropertyNames()) {
                    if (StringUtils.startsWithIgnoreCase(key, "ratelimit.") && taken.add(key)) {
                        layer.put(key, resolve(key, Objects.toString(source.getProperty(key), ""), environment));
                    }
                }
                layers.add(0, layer);
            }
        }
        return layers;
    }

    private static boolean isReadByTheCore(PropertySource<?> source) {
        return source instanceof SystemEnvironmentPropertySource
                || source.getName().equals(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
    }

    private static String resolve(String key, String text, ConfigurableEnvironment environment) {
        try {
            return environment.resolveRequiredPlaceholders(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + ": " + e.getMessage(), e);
        }
    }
}
