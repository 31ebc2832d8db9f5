package dev.weir.internal.spring;

import dev.weir.internal.adapter.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * A Boot application.
 *
 * @param web the web application that it is, if any
 */
record BootHost(
        ConfigurableListableBeanFactory factory,
        ConfigurableEnvironment environment,
        @Nullable Host web) implements Host {
    /** Without a server it is the configured one, so that a worker shares the buckets of the web nodes. */
    @Override
    public String contextPath() {
        return web != null
                ? web.contextPath()
                : environment.getProperty("server.servlet.context-path", "").replaceFirst("/$", "");
    }

    @Override
    public ClassLoader loader() {
        return Objects.requireNonNullElse(factory.getBeanClassLoader(), BootHost.class.getClassLoader());
    }

    @Override
    public List<Map<String, String>> settings() {
        List<Map<String, String>> layers = new ArrayList<>(web == null ? List.of() : web.settings());
        layers.addAll(EnvironmentSettings.read(environment));
        return layers;
    }

    /** The primary one comes first. Spring destroys them only after the limiter has closed. */
    @Override
    public <T> List<T> beans(Class<T> type) {
        ObjectProvider<T> provider = factory.getBeanProvider(type);
        List<T> beans = new ArrayList<>(provider.orderedStream().toList());
        provider.ifUnique(primary -> {
            if (beans.remove(primary)) {
                beans.add(0, primary);
            }
        });
        for (String name : factory.getBeanNamesForType(type)) {
            factory.registerDependentBean(name, BootLimiter.BEAN);
        }
        return beans;
    }
}
