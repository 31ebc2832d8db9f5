package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.servlet.ServletContext;

/** Offers the limiter to {@code @Inject}, unless the application has a bean of its own. Loaded only where CDI is. */
public class CdiExtension implements Extension {
    private volatile boolean applicationHasLimiter;

    /** On Payara an extension's bean manager does not see the application's beans, but its events tell of them. */
    void noteLimiter(@Observes ProcessBean<?> event) {
        Bean<?> bean = event.getBean();
        if (bean.getTypes().contains(RateLimiter.class) && bean.getQualifiers().contains(Default.Literal.INSTANCE)) {
            applicationHasLimiter = true;
        }
    }

    /** The scope gives a proxy, so that injection does not start the limiter and a form provider can have it too. */
    void addLimiter(@Observes AfterBeanDiscovery discovery) {
        if (!applicationHasLimiter) {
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
