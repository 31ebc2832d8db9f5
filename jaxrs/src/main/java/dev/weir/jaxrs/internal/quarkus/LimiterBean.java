package dev.weir.jaxrs.internal.quarkus;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Gate;
import dev.weir.spi.CostFunction;
import dev.weir.spi.FormProvider;
import dev.weir.spi.RefusalListener;
import dev.weir.spi.RefusalRenderer;
import dev.weir.spi.Resolver;
import io.quarkus.arc.ClientProxy;
import io.quarkus.arc.DefaultBean;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.BeanManager;

/** Starts and stops the limiter with the application. Quarkus makes a bean of any class with a producer. */
public class LimiterBean {
    /** After the application's own observers, which may start the Hazelcast member that a setting names. */
    static final int LATE = 5000;

    /**
     * The scope gives a proxy, so that an extension can have the limiter injected. The parameters only keep Quarkus from
     * removing those beans as unused.
     */
    @Produces
    @ApplicationScoped
    @DefaultBean
    RateLimiter start(
            @Any Instance<FormProvider> providers,
            @Any Instance<Resolver> resolvers,
            @Any Instance<CostFunction> costs,
            @Any Instance<RefusalListener> listeners,
            @Any Instance<RefusalRenderer> renderers) {
        return new QuarkusHost().start();
    }

    void stop(@Disposes RateLimiter limiter) {
        limiter.close();
    }

    void check(@Observes @Priority(LATE) StartupEvent event, RateLimiter limiter, BeanManager beans) {
        BeanCheck.run(beans, Gate.of(ClientProxy.unwrap(limiter)));
    }
}
