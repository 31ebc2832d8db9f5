package dev.weir.internal.config;

import dev.weir.internal.text.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/**
 * What an application's MicroProfile Config adds to the real environment and system properties, with its profile and
 * its expressions applied. Load this class only where that API is present.
 *
 * @param variables those that are named like environment variables, as in a {@code .env} file
 */
record MicroProfileSource(Map<String, String> keys, Map<String, String> variables) {
    private static final Pattern PROFILE = Pattern.compile("^%[^.]+\\.|^_[A-Za-z0-9_]+?_(?=RATELIMIT_)");
    private static final Pattern EXPRESSION_WITHOUT_DEFAULT = Pattern.compile("\\$\\{[^:{}]+}");

    /** Empty if the API has no implementation, as when another library has merely brought it along. */
    static Optional<MicroProfileSource> find(
            ClassLoader loader, Map<String, String> environment, Map<String, String> system) {
        ConfigProviderResolver resolver;
        try {
            resolver = ConfigProviderResolver.instance();
        } catch (IllegalStateException noImplementation) {
            return Optional.empty();
        }
        return Optional.of(read(resolver.getConfig(loader), environment, system));
    }

    static MicroProfileSource read(Config config, Map<String, String> environment, Map<String, String> system) {
        Map<String, String> keys = new HashMap<>();
        Map<String, String> variables = new HashMap<>();
        for (String name : names(config)) {
            if (Variables.isOurs(name)) {
                if (!environment.containsKey(name)) {
                    value(config, name).ifPresent(value -> variables.put(name, value));
                }
            } else if (!system.containsKey(name)) {
                String variable = environment.get(Variables.nameOf(name));
                Optional<String> value = variable == null
                        ? value(config, name)
                        : Variables.isSetting(variable) ? Optional.of(variable) : value(without(config, name), name);
                value.ifPresent(text -> keys.put(name, text));
            }
        }
        return new MicroProfileSource(keys, variables);
    }

    /** Leaves out the second name under which a source may list a variable: its dots may stand for dashes. */
    private static Set<String> names(Config config) {
        Set<String> names = new TreeSet<>();
        for (ConfigSource source : config.getConfigSources()) {
            Set<String> listed = source.getPropertyNames().stream()
                    .map(name -> PROFILE.matcher(name).replaceFirst(""))
                    .collect(Collectors.toSet());
            Set<String> variables = listed.stream().filter(Variables::isOurs).collect(Collectors.toSet());
            Set<String> spelledAlike = variables.stream().map(Variables::nameOf).collect(Collectors.toSet());
            names.addAll(variables);
            listed.stream()
                    .filter(name -> Keys.isOurs(name) && !spelledAlike.contains(Variables.nameOf(name)))
                    .forEach(names::add);
        }
        return names;
    }

    /** The API reports an expression that it cannot expand as no value, which could leave a rule without its path. */
    private static Optional<String> value(Config config, String name) {
        Optional<String> value = config.getOptionalValue(name, String.class);
        String raw = value.isPresent() ? null : config.getConfigValue(name).getRawValue();
        if (raw != null && EXPRESSION_WITHOUT_DEFAULT.matcher(raw).find()) {
            throw new IllegalArgumentException(Text.quote(name) + " has an expression for which MicroProfile Config"
                    + " has no value. Set what it names, or give it a default, as in ${NAME:default}.");
        }
        return value;
    }

    /** The same configuration, as if the key had no variable. To MicroProfile, an empty variable erases a key. */
    private static Config without(Config config, String key) {
        return ConfigProviderResolver.instance()
                .getBuilder()
                .withSources(StreamSupport.stream(config.getConfigSources().spliterator(), false)
                        .map(source -> new WithoutVariable(source, key))
                        .toArray(ConfigSource[]::new))
                .build();
    }

    private record WithoutVariable(ConfigSource source, String key) implements ConfigSource {
        @Override
        public @Nullable String getValue(String name) {
            String value = source.getValue(name);
            return value != null && name.equals(key) && !Variables.isSetting(value) ? null : value;
        }

        @Override
        public Set<String> getPropertyNames() {
            return source.getPropertyNames();
        }

        @Override
        public String getName() {
            return source.getName();
        }

        @Override
        public int getOrdinal() {
            return source.getOrdinal();
        }
    }
}
