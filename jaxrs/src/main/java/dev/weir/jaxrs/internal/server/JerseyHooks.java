package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.FeatureContext;
import org.glassfish.hk2.api.Factory;
import org.glassfish.hk2.utilities.binding.AbstractBinder;
import org.glassfish.jersey.server.ContainerResponse;
import org.glassfish.jersey.server.ExtendedUriInfo;
import org.glassfish.jersey.server.monitoring.ApplicationEvent;
import org.glassfish.jersey.server.monitoring.ApplicationEventListener;
import org.glassfish.jersey.server.monitoring.RequestEvent;
import org.glassfish.jersey.server.monitoring.RequestEventListener;

/** Loaded only on Jersey. */
public final class JerseyHooks implements RuntimeHooks, ApplicationEventListener {
    private final Platform platform;

    private JerseyHooks(Platform platform) {
        this.platform = platform;
    }

    static RuntimeHooks register(FeatureContext context, Platform platform) {
        JerseyHooks hooks = new JerseyHooks(platform);
        context.register(hooks);
        if (Classes.exists("org.glassfish.hk2.api.Factory")) {
            context.register(new Injection(platform));
        }
        return hooks;
    }

    @Override
    public void answering(Exchange exchange) {
        if (exchange.request().getUriInfo() instanceof ExtendedUriInfo routing
                && routing.getMappedThrowable() != null) {
            exchange.threw(routing.getMappedThrowable());
        }
    }

    @Override
    public void whenWritten(ContainerResponseContext response, Runnable close) {
        response.setEntityStream(new ClosingOutput(response.getEntityStream(), close));
    }

    @Override
    public void onEvent(ApplicationEvent event) {
        if (event.getType() == ApplicationEvent.Type.DESTROY_FINISHED) {
            platform.stopped();
        }
    }

    @Override
    public RequestEventListener onRequest(RequestEvent start) {
        return JerseyHooks::closeWhenFinished;
    }

    /** Covers a response that was never written. Jersey has finished with a stream of chunks before its first chunk. */
    private static void closeWhenFinished(RequestEvent event) {
        if (event.getType() == RequestEvent.Type.FINISHED) {
            ContainerResponse response = event.getContainerResponse();
            if (response == null || !response.isChunked() || !event.isResponseWritten()) {
                Exchange.close(event.getContainerRequest().getProperty(Visit.ATTRIBUTE));
            }
        }
    }

    /** {@code @Context RateLimiter}. It uses HK2's binder, since Jersey 4 has none of its own. */
    private static final class Injection extends AbstractBinder implements Factory<RateLimiter> {
        private final Platform platform;

        Injection(Platform platform) {
            this.platform = platform;
        }

        @Override
        protected void configure() {
            bindFactory(this).to(RateLimiter.class);
        }

        @Override
        public RateLimiter provide() {
            return platform.limiter();
        }

        @Override
        public void dispose(RateLimiter limiter) {}
    }
}
