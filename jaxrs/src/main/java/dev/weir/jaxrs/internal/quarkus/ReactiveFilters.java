package dev.weir.jaxrs.internal.quarkus;

import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Target;
import dev.weir.jaxrs.internal.server.Exchange;
import dev.weir.jaxrs.internal.server.Filters;
import dev.weir.jaxrs.internal.server.Notes;
import dev.weir.jaxrs.internal.server.Resources;
import jakarta.enterprise.inject.Instance;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/** The providers of {@link Filters}, in the words of {@code quarkus-rest}, which only it understands. */
public class ReactiveFilters {
    private final ReactivePlatform platform = new ReactivePlatform();

    /** The parameter keeps Quarkus from removing that bean, which it overlooks in {@code @Context} parameters. */
    ReactiveFilters(Instance<ContainerRequestContext> forSettling) {}

    @ServerRequestFilter(preMatching = true, priority = Filters.OUTERMOST)
    public void arriving(ResteasyReactiveContainerRequestContext request) {
        Exchange.begin(platform, request);
    }

    @ServerRequestFilter(priority = Filters.BEFORE_AUTHENTICATION)
    public void beforeAuthentication(ResteasyReactiveContainerRequestContext request) {
        Exchange.of(platform, request).beforeAuthentication(targets(request));
    }

    @ServerRequestFilter(priority = Filters.AFTER_AUTHENTICATION)
    public void afterAuthentication(ResteasyReactiveContainerRequestContext request) {
        Exchange.of(platform, request).afterAuthentication();
    }

    @ServerExceptionMapper
    public Response thrown(RateLimitException refusal) {
        return Notes.refusal(refusal.decision());
    }

    /** A response that nobody has asked for yet has no notes, and stays on Quarkus's quicker way. */
    @ServerResponseFilter(priority = Filters.INNERMOST)
    public void takingNotes(ResteasyReactiveContainerRequestContext request, ContainerResponseContext response) {
        if (ReactivePlatform.contextOf(request).getResponse().isCreated()) {
            Notes.take(response, Exchange.of(platform, request));
        }
    }

    @ServerResponseFilter(priority = Filters.OUTERMOST)
    public void answering(ResteasyReactiveContainerRequestContext request, ContainerResponseContext response) {
        Exchange.of(platform, request).answer(response);
    }

    /** Only a sub-resource has its instance yet. Quarkus may know it by an interface, and its class says more. */
    private List<Target> targets(ContainerRequestContext request) {
        ResteasyReactiveRequestContext context = ReactivePlatform.contextOf(request);
        ResourceInfo resource = context.getResteasyReactiveResourceInfo();
        Object subResource = context.getEndpointInstance();
        Resources resources = platform.resources();
        if (subResource == null) {
            return resources.targets(resource.getResourceClass(), resource.getResourceMethod());
        }
        List<Target> own = resources.targets(subResource.getClass(), resource.getResourceMethod());
        return own.isEmpty() ? resources.ofLocators(request.getUriInfo().getMatchedResources()) : own;
    }
}
