package dev.weir.jaxrs.internal.server;

import dev.weir.Decision;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Puts a checkpoint on each side of the application's request filters. A request is decided at the first, so that failed
 * authentication counts, unless its limits need the principal. A configured rule's key can change, so both stay.
 */
public final class Checkpoints implements DynamicFeature {
    private static final int BEFORE_AUTHENTICATION = Priorities.AUTHENTICATION - 500;

    /** An authentication filter that names no priority has that of a user's filter. */
    private static final int AFTER_AUTHENTICATION = Priorities.USER + 500;

    /** The request property that holds the limits which wait for the second checkpoint. */
    private static final String POSTPONED = Checkpoints.class.getName();

    private final Host host;
    private final Map<Class<?>, ResourceLimits> resources = new ConcurrentHashMap<>();

    private record Postponed(List<Target> targets) {}

    Checkpoints(Host host) {
        this.host = host;
    }

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        List<Target> own = limitsOf(resource.getResourceClass()).of(resource.getResourceMethod());
        context.register(new First(own), BEFORE_AUTHENTICATION);
        context.register(new Second(), AFTER_AUTHENTICATION);
    }

    private ResourceLimits limitsOf(Class<?> resource) {
        return resources.computeIfAbsent(resource, type -> new ResourceLimits(type, host::gate));
    }

    /** @param matched the resources that the request has gone through, the last one first */
    private List<Target> ofLocators(List<Object> matched) {
        List<Target> targets = List.of();
        for (int i = 1; i < matched.size() && targets.isEmpty(); i++) {
            targets = limitsOf(matched.get(i).getClass())
                    .ofLocatorFor(matched.get(i - 1).getClass());
        }
        return targets;
    }

    private void decide(ContainerRequestContext request, List<Target> targets) {
        Map<String, String> parameters = new HashMap<>(4);
        request.getUriInfo().getPathParameters().forEach((name, values) -> parameters.put(name, values.get(0)));
        Visit visit = Answers.visit(request, host.gate());
        Decision refusal = visit.decide(host.view(request, visit), targets, parameters);
        if (refusal != null) {
            request.abortWith(Answers.refused(refusal));
        }
    }

    private final class First implements ContainerRequestFilter {
        private final List<Target> own;

        First(List<Target> own) {
            this.own = own;
        }

        @Override
        public void filter(ContainerRequestContext request) {
            List<Target> targets =
                    own.isEmpty() ? ofLocators(request.getUriInfo().getMatchedResources()) : own;
            if (targets.isEmpty()) {
                return;
            }
            if (targets.stream().anyMatch(Target::needsPrincipal)) {
                request.setProperty(POSTPONED, new Postponed(targets));
            } else {
                decide(request, targets);
            }
        }
    }

    private final class Second implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            if (request.getProperty(POSTPONED) instanceof Postponed postponed) {
                decide(request, postponed.targets);
            }
        }
    }
}
