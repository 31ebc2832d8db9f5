package dev.weir.internal.microprofile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link DocumentFilter} the OpenAPI filter, of which an application has one. The host makes that filter without
 * telling it the application, so it finds the limiter here, in the application's configuration.
 */
public final class FilterSource implements ConfigSource {
    private static final String KEY = "mp.openapi.filter";

    private final Map<String, String> properties =
            OpenApi.isPossible() ? Map.of(KEY, "dev.weir.internal.microprofile.DocumentFilter") : Map.of();
    private volatile @Nullable RefusalResponses responses;

    /** For the service loader. */
    public FilterSource() {}

    static Optional<FilterSource> ofTheApplication() {
        return sources().stream()
                .filter(FilterSource.class::isInstance)
                .map(FilterSource.class::cast)
                .findFirst();
    }

    /** The name of the filter that the configuration would give without this source. */
    static Optional<String> displacedFilter() {
        return ConfigProviderResolver.instance()
                .getBuilder()
                .withSources(sources().stream()
                        .filter(source -> !source.getClass().getName().equals(FilterSource.class.getName()))
                        .toArray(ConfigSource[]::new))
                .build()
                .getOptionalValue(KEY, String.class);
    }

    void describeWith(RefusalResponses responses) {
        this.responses = responses;
    }

    /** Empty until the limiter runs. */
    Optional<RefusalResponses> responses() {
        return Optional.ofNullable(responses);
    }

    @Override
    public Set<String> getPropertyNames() {
        return properties.keySet();
    }

    @Override
    public @Nullable String getValue(String name) {
        return properties.get(name);
    }

    @Override
    public String getName() {
        return "Weir";
    }

    /** Above system properties and a server's own sources, any of which may name the application's filter. */
    @Override
    public int getOrdinal() {
        return 10_000;
    }

    private static List<ConfigSource> sources() {
        ConfigProviderResolver resolver;
        try {
            resolver = ConfigProviderResolver.instance();
        } catch (IllegalStateException noImplementation) {
            return List.of();
        }
        Iterable<ConfigSource> sources =
                resolver.getConfig(FilterSource.class.getClassLoader()).getConfigSources();
        return StreamSupport.stream(sources.spliterator(), false).toList();
    }
}
