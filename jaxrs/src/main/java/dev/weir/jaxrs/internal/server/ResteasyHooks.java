package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import org.jboss.resteasy.core.PostResourceMethodInvoker;
import org.jboss.resteasy.core.PostResourceMethodInvokers;
import org.jboss.resteasy.core.ResteasyContext;
import org.jboss.resteasy.spi.ContextInjector;

/** Loaded only on RESTEasy. It also provides {@code @Context RateLimiter}. */
public final class ResteasyHooks implements RuntimeHooks, ContextInjector<RateLimiter, RateLimiter> {
    /** The request property that is there from the call of the resource method until it returns. */
    private static final String RUNNING = ResteasyHooks.class.getName();

    private final Platform platform;

    private ResteasyHooks(Platform platform) {
        this.platform = platform;
    }

    static RuntimeHooks register(FeatureContext context, Platform platform) {
        ResteasyHooks hooks = new ResteasyHooks(platform);
        context.register(hooks);
        return hooks;
    }

    /** That of the current request. */
    public static Method resourceMethod() {
        return ResteasyContext.getContextData(ResourceInfo.class).getResourceMethod();
    }

    /**
     * RESTEasy does not tell of an exception that it has mapped, but it tells of a method that has returned. That says
     * nothing of one that can answer while it still runs.
     */
    @Override
    public void invoking(Exchange exchange) {
        ContainerRequestContext request = exchange.request();
        // The other runtimes offer it to @Context by themselves.
        ResteasyContext.pushContext(ContainerRequestContext.class, request);
        exchange.tell(visit -> {
            PostResourceMethodInvokers onReturn = ResteasyContext.getContextData(PostResourceMethodInvokers.class);
            if (onReturn != null
                    && visit.countsFailures()
                    && !RuntimeHooks.answersThroughAParameter(resourceMethod())) {
                request.setProperty(RUNNING, true);
                onReturn.getInvokers().add(new Returned(request));
            }
        });
    }

    @Override
    public void answering(Exchange exchange) {
        if (exchange.request().getProperty(RUNNING) != null) {
            exchange.threw(null);
        }
    }

    @Override
    public RateLimiter resolve(Class<? extends RateLimiter> rawType, Type genericType, Annotation[] annotations) {
        return platform.limiter();
    }

    private record Returned(ContainerRequestContext request) implements PostResourceMethodInvoker {
        @Override
        public void invoke() {
            request.removeProperty(RUNNING);
        }

        @Override
        public void close() {}
    }
}
