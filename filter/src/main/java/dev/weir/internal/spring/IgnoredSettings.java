package dev.weir.internal.spring;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Configured;
import dev.weir.internal.adapter.Gate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.util.StringUtils;

/** Stops an application whose own limiter would ignore what Spring's properties say. */
final class IgnoredSettings {
    private IgnoredSettings() {}

    /**
     * A key that the application has passed on to its builder is not ignored.
     *
     * @param bean the limiter's name, or null if it was given to the filter
     */
    static void check(RateLimiter own, @Nullable String bean, BootHost host) {
        if (EnvironmentSettings.read(host.environment()).stream().allMatch(Map::isEmpty)) {
            return;
        }
        Map<String, String> inForce = Gate.of(own).settings();
        Map<String, String> withoutSpring =
                Configured.keys(new BootHost(host.factory(), new StandardEnvironment(), host.web()));
        List<String> ignored = Configured.keys(host).entrySet().stream()
                .filter(setting -> !holds(withoutSpring, setting) && !holds(inForce, setting))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (!ignored.isEmpty()) {
            throw new IllegalStateException(String.join(", ", ignored)
                    + " would have no effect: the application's own RateLimiter, "
                    + (bean == null ? "which it gave to RateLimitFilter" : "the bean '" + bean + "'")
                    + ", does not read Spring's properties. Remove that limiter, and Weir makes one that does; or pass"
                    + " each key to its builder, with set(key, environment.getProperty(key)).");
        }
    }

    private static boolean holds(Map<String, String> settings, Map.Entry<String, String> setting) {
        return StringUtils.trimAllWhitespace(settings.getOrDefault(setting.getKey(), ""))
                .equals(StringUtils.trimAllWhitespace(setting.getValue()));
    }
}
