package dev.weir.internal.engine;

import dev.weir.spi.CostFunction;
import dev.weir.spi.FormProvider;
import dev.weir.spi.RefusalListener;
import dev.weir.spi.RefusalRenderer;
import dev.weir.spi.Resolver;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What the application plugs in. The library types are held as objects, so that an absent library is never loaded. */
public final class Extensions {
    public final Map<String, Resolver> resolvers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    public final Map<String, CostFunction> costFunctions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    public final List<RefusalListener> listeners = new ArrayList<>();
    public @Nullable FormProvider formProvider;
    public @Nullable RefusalRenderer renderer;
    public @Nullable Predicate<String> corsOrigins;
    public @Nullable InstantSource clock;
    public @Nullable DataSource dataSource;
    public Supplier<List<DataSource>> dataSourceBeans = List::of;
    public @Nullable Object hazelcast;
    public @Nullable Object meterRegistry;

    /** A place where implementations are listed. */
    public interface Finder {
        <T> List<T> find(Class<T> type);
    }

    public Extensions copy() {
        Extensions copy = new Extensions();
        copy.resolvers.putAll(resolvers);
        copy.costFunctions.putAll(costFunctions);
        copy.listeners.addAll(listeners);
        copy.formProvider = formProvider;
        copy.renderer = renderer;
        copy.corsOrigins = corsOrigins;
        copy.clock = clock;
        copy.dataSource = dataSource;
        copy.dataSourceBeans = dataSourceBeans;
        copy.hazelcast = hazelcast;
        copy.meterRegistry = meterRegistry;
        return copy;
    }

    /** Adds what {@link ServiceLoader} finds. */
    public void discover(ClassLoader loader) {
        discover(new Finder() {
            @Override
            public <T> List<T> find(Class<T> type) {
                return ServiceLoader.load(type, loader).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();
            }
        });
    }

    /** Adds what the finder has; what is here already wins. */
    public void discover(Finder finder) {
        formProvider = formProvider != null ? formProvider : single(finder, FormProvider.class);
        renderer = renderer != null ? renderer : single(finder, RefusalRenderer.class);
        finder.find(Resolver.class).forEach(resolver -> resolvers.putIfAbsent(resolver.name(), resolver));
        finder.find(CostFunction.class).forEach(function -> costFunctions.putIfAbsent(function.name(), function));
        List<RefusalListener> present = List.copyOf(listeners);
        finder.find(RefusalListener.class).stream()
                .filter(listener -> present.stream().noneMatch(listener.getClass()::isInstance))
                .forEach(listeners::add);
    }

    private static <T> @Nullable T single(Finder finder, Class<T> type) {
        List<T> found = finder.find(type);
        if (found.size() > 1) {
            throw new IllegalArgumentException("There can be one " + type.getSimpleName() + ", but there are several: "
                    + found.stream().map(one -> one.getClass().getName()).toList());
        }
        return found.isEmpty() ? null : found.get(0);
    }
}
