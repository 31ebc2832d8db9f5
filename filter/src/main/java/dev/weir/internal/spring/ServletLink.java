package dev.weir.internal.spring;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Host;
import dev.weir.internal.deploy.Deployment;
import jakarta.servlet.ServletContext;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.web.context.WebApplicationContext;

/**
 * Makes the context's limiter that of the servlet context. It does so before the first bean that could ask for it there,
 * whether the server is embedded, outside or a mock, and only the first of those runs Boot's initializers that early.
 */
final class ServletLink implements InstantiationAwareBeanPostProcessor {
    private final WebApplicationContext context;
    private volatile @Nullable Deployment deployment;

    ServletLink(WebApplicationContext context) {
        this.context = context;
    }

    @Override
    public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
        ServletContext servlets = deployment == null ? context.getServletContext() : null;
        if (servlets != null) {
            Deployment linked = Deployment.of(servlets);
            linked.handOver(() -> context.getBean(BootLimiter.class).ofTheContext());
            deployment = linked;
        }
        return null;
    }

    boolean isLinked() {
        return deployment != null;
    }

    boolean isFilterDeclared() {
        return requireNonNull(deployment).isFilterDeclared();
    }

    RateLimiter limiter() {
        return requireNonNull(deployment).limiter();
    }

    Host host() {
        return requireNonNull(deployment).host();
    }
}
