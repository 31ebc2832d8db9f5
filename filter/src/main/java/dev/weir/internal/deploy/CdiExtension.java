package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.engine.Extensions;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.servlet.ServletContext;
import java.util.List;

/** Offers the limiter to {@code @Inject}, and the application's beans to the limiter. Only a CDI container loads it. */
public class CdiExtension implements Extension {
    /** The scope gives a proxy, so that injection does not start the limiter and a form provider can have it too. */
    void addLimiter(@Observes AfterBeanDiscovery discovery, BeanManager beans) {
        if (beans.getBeans(RateLimiter.class).isEmpty()) {
            discovery
                    .<RateLimiter>addBean()
                    .types(RateLimiter.class, Object.class)
                    .scope(ApplicationScoped.class)
                    .produceWith(lookup -> Deployment.of(
                                    lookup.select(ServletContext.class).get())
                            .limiter());
        }
    }

    /** Comes before the application's own observers, which may use the limiter. */
    void offerBeans(
            @Observes @Priority(0) @Initialized(ApplicationScoped.class) ServletContext context, BeanManager beans) {
        Deployment.of(context).alsoLookIn(new Extensions.Finder() {
            @Override
            public <T> List<T> find(Class<T> type) {
                return beans.createInstance().select(type, Any.Literal.INSTANCE).stream()
                        .toList();
            }
        });
    }
}
