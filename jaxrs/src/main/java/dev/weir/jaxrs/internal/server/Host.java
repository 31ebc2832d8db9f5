package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What Jakarta REST runs in. It has the limiter, and knows what Jakarta REST does not tell of a request. */
public abstract class Host implements Feature {
    static final String NO_LIMITER = "There is no servlet container, so Weir has no limiter and no client address."
            + " Register new RateLimitFeature(limiter, request -> address) with the application.";

    /** Runs after the application's response filters, whose order is the reverse of their priority. */
    private static final int LAST = 1;

    private volatile @Nullable Gate gate;

    abstract RateLimiter limiter();

    abstract Request view(ContainerRequestContext request, Visit visit);

    /** The lines that the current response has been given outside Jakarta REST. */
    abstract Collection<String> responseHeaders(Visit visit, String name);

    /** Not asked for until something is limited, since asking starts the limiter. */
    Gate gate() {
        Gate known = gate;
        if (known == null) {
            known = Gate.of(limiter());
            gate = known;
        }
        return known;
    }

    @Override
    public boolean configure(FeatureContext context) {
        context.register(new Checkpoints(this));
        context.register(new Answers(this), LAST);
        context.register(new Answers.Thrown());
        // The standard has no way to add a type to @Context.
        String runtime = context.getClass().getName();
        if (runtime.startsWith("org.glassfish.jersey.") && Classes.exists("org.glassfish.hk2.api.Factory")) {
            JerseyContext.register(context, this);
        } else if (runtime.startsWith("org.jboss.resteasy.")) {
            ResteasyContext.register(context, this);
        }
        return true;
    }
}
