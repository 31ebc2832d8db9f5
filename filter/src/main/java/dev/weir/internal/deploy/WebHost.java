package dev.weir.internal.deploy;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Host;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A web application, as the limiter sees it. */
final class WebHost implements Host {
    static final boolean HAS_CDI = Classes.exists("jakarta.enterprise.inject.spi.CDI");

    private static final String FILTER_CLASS = "dev.weir.RateLimitFilter";
    private static final String PREFIX = "ratelimit.";

    private final ServletContext context;
    private final ClassLoader loader;

    /** The parameters of the application's own registrations of the filter, by its name. */
    private volatile Map<String, Map<String, String>> declaredFilters = Map.of();

    WebHost(ServletContext context) {
        this.context = context;
        this.loader = loaderOf(context);
    }

    static ClassLoader loaderOf(ServletContext context) {
        return Objects.requireNonNullElse(context.getClassLoader(), WebHost.class.getClassLoader());
    }

    /** Reads the registrations again. A listener that was added in code may not, and gets what was last read. */
    Set<String> findDeclaredFilters() {
        Map<String, Map<String, String>> found = new TreeMap<>();
        try {
            for (FilterRegistration filter : context.getFilterRegistrations().values()) {
                if (FILTER_CLASS.equals(filter.getClassName())) {
                    found.put(filter.getName(), Map.copyOf(filter.getInitParameters()));
                }
            }
        } catch (UnsupportedOperationException restricted) {
            return declaredFilters.keySet();
        }
        declaredFilters = found;
        return found.keySet();
    }

    @Override
    public String contextPath() {
        return context.getContextPath();
    }

    @Override
    public ClassLoader loader() {
        return loader;
    }

    /** Context parameters, then the stronger filter parameters. */
    @Override
    public List<Map<String, String>> settings() {
        Map<String, String> ofContext = new HashMap<>();
        for (String name : Collections.list(context.getInitParameterNames())) {
            if (name.strip().regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
                ofContext.put(name, context.getInitParameter(name));
            }
        }
        List<Map<String, String>> layers = new ArrayList<>(List.of(ofContext));
        declaredFilters.values().stream().filter(layer -> !layer.isEmpty()).forEach(layers::add);
        return layers;
    }

    @Override
    public <T> List<T> beans(Class<T> type) {
        return HAS_CDI ? CdiBeans.all(type) : List.of();
    }
}
