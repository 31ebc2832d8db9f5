package dev.weir.internal.spring;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Host;
import dev.weir.internal.deploy.Deployment;
import jakarta.servlet.ServletContext;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.context.ApplicationContext;
import org.springframework.web.context.WebApplicationContext;

/**
 * Makes the context's limiter that of the servlet context. An initializer would be too late for a bean that asks for it
 * there while the server starts, and a mock runs none.
 */
final class ServletLink implements InstantiationAwareBeanPostProcessor {
    private final ApplicationContext context;
    private volatile @Nullable Deployment deployment;

    ServletLink(ApplicationContext context) {
        this.context = context;
    }

    @Override
    public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
        ServletContext servlets =
                deployment == null && context instanceof WebApplicationContext web ? web.getServletContext() : null;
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
