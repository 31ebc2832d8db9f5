package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import jakarta.ws.rs.core.FeatureContext;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jboss.resteasy.spi.ContextInjector;

/** {@code @Context RateLimiter} on RESTEasy. Loaded only there. */
public final class ResteasyContext implements ContextInjector<RateLimiter, RateLimiter> {
    private final Host host;

    private ResteasyContext(Host host) {
        this.host = host;
    }

    static void register(FeatureContext context, Host host) {
        context.register(new ResteasyContext(host));
    }

    @Override
    public RateLimiter resolve(Class<? extends RateLimiter> rawType, Type genericType, Annotation[] annotations) {
        return host.limiter();
    }
}
