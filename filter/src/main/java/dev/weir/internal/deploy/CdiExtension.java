package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.servlet.ServletContext;

/** Offers the limiter to {@code @Inject}, unless the application has a bean of its own. Loaded only where CDI is. */
public class CdiExtension implements Extension {
    /** The scope gives a proxy, so that injection does not start the limiter and a form provider can have it too. */
    void addLimiter(@Observes AfterBeanDiscovery discovery, BeanManager beans) {
        if (beans.getBeans(RateLimiter.class).isEmpty()) {
            discovery
                    .<RateLimiter>addBean()
                    .beanClass(CdiExtension.class)
                    .types(RateLimiter.class, Object.class)
                    .scope(ApplicationScoped.class)
                    .produceWith(lookup -> Deployment.of(
                                    lookup.select(ServletContext.class).get())
                            .limiter());
        }
    }
}
