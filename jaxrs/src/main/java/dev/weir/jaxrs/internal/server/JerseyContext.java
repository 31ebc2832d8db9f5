package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import jakarta.ws.rs.core.FeatureContext;
import org.glassfish.hk2.api.Factory;
import org.glassfish.hk2.utilities.binding.AbstractBinder;

/** {@code @Context RateLimiter} on Jersey. Loaded only there. It uses HK2's binder, since Jersey 4 has none of its own. */
final class JerseyContext extends AbstractBinder implements Factory<RateLimiter> {
    private final Host host;

    private JerseyContext(Host host) {
        this.host = host;
    }

    static void register(FeatureContext context, Host host) {
        context.register(new JerseyContext(host));
    }

    @Override
    protected void configure() {
        bindFactory(this).to(RateLimiter.class);
    }

    @Override
    public RateLimiter provide() {
        return host.limiter();
    }

    @Override
    public void dispose(RateLimiter limiter) {}
}
