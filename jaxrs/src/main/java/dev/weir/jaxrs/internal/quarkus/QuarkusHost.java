package dev.weir.jaxrs.internal.quarkus;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Host;
import dev.weir.internal.adapter.Paths;
import io.quarkus.arc.Arc;
import io.quarkus.arc.InstanceHandle;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.ConfigProvider;

/** A Quarkus application. Its settings are in MicroProfile Config, which the limiter reads wherever it exists. */
final class QuarkusHost implements Host {
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();

    /** With Undertow beside it, RESTEasy runs in a servlet, and the servlet filter sees every request. */
    static boolean routesThroughServlets() {
        return Classes.exists("io.quarkus.undertow.runtime.UndertowDeploymentRecorder")
                && !Classes.exists("io.quarkus.resteasy.reactive.server.runtime.ResteasyReactiveRecorder");
    }

    static String setting(String key, String byDefault) {
        return ConfigProvider.getConfig().getOptionalValue(key, String.class).orElse(byDefault);
    }

    @Override
    public String contextPath() {
        return Paths.split(setting("quarkus.http.root-path", "/")).stream()
                .map(segment -> "/" + segment)
                .collect(Collectors.joining());
    }

    @Override
    public ClassLoader loader() {
        return loader;
    }

    @Override
    public List<Map<String, String>> settings() {
        return List.of();
    }

    @Override
    public <T> List<T> beans(Class<T> type) {
        return Arc.container().listAll(type).stream().map(InstanceHandle::get).toList();
    }
}
