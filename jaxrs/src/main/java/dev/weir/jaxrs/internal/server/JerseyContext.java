package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import jakarta.ws.rs.core.FeatureContext;
import org.glassfish.jersey.internal.inject.AbstractBinder;

/** {@code @Context RateLimiter} on Jersey. Loaded only there. */
final class JerseyContext extends AbstractBinder {
    private final Host host;

    private JerseyContext(Host host) {
        this.host = host;
    }

    static void register(FeatureContext context, Host host) {
        context.register(new JerseyContext(host));
    }

    @Override
    protected void configure() {
        bindFactory(host::limiter).to(RateLimiter.class);
    }
}
