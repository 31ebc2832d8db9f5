package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What Jakarta REST runs in. It has the limiter, and knows what Jakarta REST does not tell of a request. */
public abstract class Platform implements Feature {
    private final Resources resources = new Resources(this::gate);
    private volatile @Nullable Gate gate;
    private RuntimeHooks hooks = RuntimeHooks.NONE;

    protected abstract RateLimiter limiter();

    /** False where a limiter would have had to be supplied, and none was. */
    protected boolean hasLimiter() {
        return true;
    }

    /** Where the rules' paths begin. */
    protected abstract String contextPath();

    /** Whether nothing in front of Jakarta REST applies that stage of the rules' paths to the request. */
    protected abstract boolean leaves(Stage stage, ContainerRequestContext request);

    /** The current request, for when no {@link Carrier} tells of it. */
    protected abstract Request view(ContainerRequestContext request);

    /** What the current response has been given outside Jakarta REST, for when no {@link Carrier} tells. */
    protected ResponseHeaders headersOutside() {
        return ResponseHeaders.NONE;
    }

    /** The visit that an adapter further out has begun. */
    protected @Nullable Visit visitOf(ContainerRequestContext request) {
        return request.getProperty(Visit.ATTRIBUTE) instanceof Visit visit ? visit : null;
    }

    /**
     * Runs work that may wait for the cluster, then goes on with the filter.
     *
     * @param response null in a request filter
     * @param then returns false if it has aborted the request
     */
    protected void await(
            ContainerRequestContext request,
            @Nullable ContainerResponseContext response,
            Runnable work,
            BooleanSupplier then) {
        work.run();
        var unused = then.getAsBoolean();
    }

    /** As {@link #await}, for work that reads the principal. */
    protected void awaitWithUser(ContainerRequestContext request, Runnable work, BooleanSupplier then) {
        await(request, null, work, then);
    }

    /** Called when a request that has a visit has passed every limit, and its resource is next. */
    protected void admitted(Exchange exchange) {
        if (!exchange.isCarried() && exchange.visit().measuresBody()) {
            ContainerRequestContext request = exchange.request();
            request.setEntityStream(exchange.measured(request.getEntityStream(), exchange.visit()::bodyRead));
        }
    }

    /** Called when a request that has a visit has its response, which is still to be written. */
    protected void answered(Visit visit) {}

    /** Called for each resource class that the runtime sets up. */
    protected void found(Class<?> resource) {
        resources.check(resource);
    }

    /** Called when the runtime has stopped the application, if it tells. */
    protected void stopped() {}

    protected RuntimeHooks hooks() {
        return hooks;
    }

    public final Resources resources() {
        return resources;
    }

    /** Asking starts the limiter. */
    public final Gate gate() {
        Gate known = gate;
        if (known == null) {
            known = Gate.of(limiter());
            gate = known;
        }
        return known;
    }

    @Override
    public boolean configure(FeatureContext context) {
        if (runsOn("org.glassfish.jersey.", context)) {
            hooks = JerseyHooks.register(context, this);
        } else if (runsOn("org.jboss.resteasy.", context)) {
            hooks = ResteasyHooks.register(context, this);
        }
        Filters.register(context, this);
        return true;
    }

    public static boolean isQuarkus() {
        return Classes.exists("io.quarkus.arc.runtime.ArcRecorder");
    }

    protected static boolean runsOn(String runtimePackage, FeatureContext context) {
        return context.getClass().getName().startsWith(runtimePackage);
    }
}
