package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Target;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.lang.reflect.Method;
import java.util.List;

/** The providers that take a request through its {@link Exchange}, and their places among the application's own. */
public final class Filters {
    /** The first of the request filters, and the last of the response filters, which run in reverse. */
    public static final int OUTERMOST = 1;

    public static final int BEFORE_AUTHENTICATION = Priorities.AUTHENTICATION - 500;

    /** An authentication filter that names no priority has that of a user's filter. */
    public static final int AFTER_AUTHENTICATION = Priorities.USER + 500;

    /** The first of the response filters. */
    public static final int INNERMOST = 1_000_000;

    private Filters() {}

    static void register(FeatureContext context, Platform platform) {
        context.register(new Arriving(platform), OUTERMOST);
        context.register(new Checkpoints(platform));
        context.register(new Thrown());
        context.register(new TakingNotes(platform), INNERMOST);
        context.register(new Answering(platform), OUTERMOST);
    }

    @PreMatching
    public record Arriving(Platform platform) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            Exchange.begin(platform, request).arrive();
        }
    }

    /** A configured rule's key can change, and with it the side of authentication that it needs, so both stay. */
    public record Checkpoints(Platform platform) implements DynamicFeature {
        @Override
        public void configure(ResourceInfo resource, FeatureContext context) {
            platform.found(resource.getResourceClass());
            context.register(
                    new Before(platform, resource.getResourceClass(), resource.getResourceMethod()),
                    BEFORE_AUTHENTICATION);
            context.register(new After(platform), AFTER_AUTHENTICATION);
        }
    }

    public record Before(Platform platform, Class<?> resource, Method method) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            Resources resources = platform.resources();
            List<Target> own = resources.targets(resource, method);
            Exchange.of(platform, request)
                    .beforeAuthentication(
                            own.isEmpty()
                                    ? resources.ofLocators(request.getUriInfo().getMatchedResources())
                                    : own);
        }
    }

    public record After(Platform platform) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            Exchange.of(platform, request).afterAuthentication();
        }
    }

    public static final class Thrown implements ExceptionMapper<RateLimitException> {
        @Override
        public Response toResponse(RateLimitException refusal) {
            return Notes.refusal(refusal.decision());
        }
    }

    public record TakingNotes(Platform platform) implements ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            Notes.take(response, Exchange.of(platform, request));
        }
    }

    public record Answering(Platform platform) implements ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            Exchange.of(platform, request).answer(response);
        }
    }
}
