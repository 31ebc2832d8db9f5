package dev.weir.jaxrs;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.jaxrs.internal.server.Answers;
import dev.weir.jaxrs.internal.server.Host;
import dev.weir.jaxrs.internal.server.ServletHost;
import dev.weir.jaxrs.internal.server.StandaloneHost;
import jakarta.annotation.Priority;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@link RateLimited}, turns a {@link dev.weir.RateLimitException} into the standard response, and provides
 * {@code @Context RateLimiter}. In a web application it registers itself. Without a servlet container, register an
 * instance that has a limiter.
 */
@Priority(4291) // RESTEasy keeps only one service of each priority.
public final class RateLimitFeature implements Feature {
    private final Host standalone;
    private final boolean hasLimiter;

    /** Uses the web application's limiter. */
    public RateLimitFeature() {
        standalone = new StandaloneHost(null, request -> null);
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
        standalone = new StandaloneHost(limiter, peerAddress);
        hasLimiter = true;
    }

    /** Counts the request under rules that count failures whatever its status, as for a login that redirects. */
    public static Response.ResponseBuilder markFailed(Response.ResponseBuilder response) {
        return Answers.failed(response);
    }

    @Override
    public boolean configure(FeatureContext context) {
        if (context.getConfiguration().getRuntimeType() != RuntimeType.SERVER) {
            return false;
        }
        if (hasLimiter || !Classes.exists("jakarta.servlet.ServletContext")) {
            return standalone.configure(context);
        }
        context.register(ServletHost.class);
        return true;
    }
}
