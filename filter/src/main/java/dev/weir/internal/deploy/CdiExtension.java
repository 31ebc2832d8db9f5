package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.engine.Extensions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.servlet.ServletContext;
import java.util.List;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Offers the limiter to {@code @Inject}, and the application's beans to the limiter. Loaded only where CDI is. */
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

    /** Adds the beans of the current application, if it has a CDI container. */
    static void discoverBeans(Extensions extensions) {
        BeanManager beans;
        try {
            beans = beanManager();
        } catch (IllegalStateException noContainer) {
            return;
        }
        extensions.discover(new Extensions.Finder() {
            @Override
            public <T> List<T> find(Class<T> type) {
                return beans.createInstance().select(type, Any.Literal.INSTANCE).stream()
                        .toList();
            }
        });
    }

    /** On Payara 6 only the manager in JNDI sees the application's beans; Jetty and Tomcat have none there. */
    @SuppressWarnings("BanJNDI") // The name is a constant.
    private static BeanManager beanManager() {
        try {
            return InitialContext.doLookup("java:comp/BeanManager");
        } catch (NamingException notBound) {
            return CDI.current().getBeanManager();
        }
    }
}
