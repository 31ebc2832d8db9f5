package dev.weir.jaxrs;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Visit;
import dev.weir.jaxrs.internal.server.Exchange;
import dev.weir.jaxrs.internal.server.Notes;
import dev.weir.jaxrs.internal.server.Platform;
import dev.weir.jaxrs.internal.server.StandalonePlatform;
import dev.weir.jaxrs.internal.servlets.ServletPlatform;
import jakarta.annotation.Priority;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.Response;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@link RateLimited}, turns a {@link dev.weir.RateLimitException} into the standard response, and provides
 * {@code @Context RateLimiter}. In a web application, in Dropwizard and in Quarkus it needs no registration. Elsewhere,
 * register an instance that has a limiter. Where no filter applies the rules' paths, the feature does.
 */
@Priority(4291) // RESTEasy keeps only one service of each priority.
public final class RateLimitFeature implements Feature {
    private final Platform standalone;
    private final boolean hasLimiter;

    /** Uses the web application's limiter. */
    public RateLimitFeature() {
        standalone = new StandalonePlatform(null, request -> null);
        hasLimiter = false;
    }

    /** For a server without servlets, and keys that need no address. A request that needs one fails, and says so. */
    public RateLimitFeature(RateLimiter limiter) {
        this(limiter, request -> null);
    }

    /**
     * For a server without servlets.
     *
     * @param limiter which the caller closes
     * @param peerAddress gives the IP address at the other end of the request's connection
     */
    public RateLimitFeature(RateLimiter limiter, Function<ContainerRequestContext, @Nullable String> peerAddress) {
        standalone = new StandalonePlatform(limiter, peerAddress);
        hasLimiter = true;
    }

    /** Counts the request under rules that count failures whatever its status, as for a login that redirects. */
    public static Response.ResponseBuilder markFailed(Response.ResponseBuilder response) {
        return Notes.mark(response, Visit::markFailed);
    }

    /** Gives the charge back under rules that count failures, as for a right password that is answered with a page. */
    public static Response.ResponseBuilder markSucceeded(Response.ResponseBuilder response) {
        return Notes.mark(response, Visit::markSucceeded);
    }

    /**
     * Replaces the request's estimated cost with the real one, which may overdraw the allowance. It does nothing to a
     * request that was not counted.
     *
     * @throws IllegalArgumentException if the cost is negative
     */
    public static Response.ResponseBuilder settle(Response.ResponseBuilder response, long units) {
        return Notes.mark(response, settling(units));
    }

    /**
     * The same, for a method that returns no {@code Response}, or learns the cost while it streams.
     *
     * @param request a resource method gets it through a {@code @Context} parameter
     */
    public static void settle(ContainerRequestContext request, long units) {
        Exchange.tell(request, settling(units));
    }

    @Override
    public boolean configure(FeatureContext context) {
        if (context.getConfiguration().getRuntimeType() != RuntimeType.SERVER) {
            return false;
        }
        if (Platform.isQuarkus()) {
            if (hasLimiter) {
                throw new IllegalStateException("On Quarkus, Weir registers itself. To use a limiter of your own,"
                        + " return it from a @Produces method, and do not register RateLimitFeature.");
            }
            return false;
        }
        if (hasLimiter || !Classes.exists("jakarta.servlet.ServletContext")) {
            return standalone.configure(context);
        }
        context.register(ServletPlatform.class);
        return true;
    }

    private static Consumer<Visit> settling(long units) {
        if (units < 0) {
            throw new IllegalArgumentException("The cost must be zero or more, not " + units + ".");
        }
        return visit -> visit.settle(units);
    }
}
