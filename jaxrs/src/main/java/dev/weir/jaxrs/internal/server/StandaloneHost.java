package dev.weir.jaxrs.internal.server;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server without servlets, where the application brings the limiter and the address. */
public final class StandaloneHost extends Host {
    private final @Nullable RateLimiter limiter;
    private final Function<ContainerRequestContext, @Nullable String> peerAddress;

    public StandaloneHost(
            @Nullable RateLimiter limiter, Function<ContainerRequestContext, @Nullable String> peerAddress) {
        this.limiter = limiter;
        this.peerAddress = peerAddress;
    }

    @Override
    RateLimiter limiter() {
        if (limiter == null) {
            throw new IllegalStateException(NO_LIMITER);
        }
        return limiter;
    }

    @Override
    Request view(ContainerRequestContext request, Visit visit) {
        return new RestView(request) {
            @Override
            public String host() {
                String host = request.getUriInfo().getBaseUri().getHost();
                return host == null ? "" : host;
            }

            @Override
            public String path() {
                return request.getUriInfo().getRequestUri().getPath();
            }

            @Override
            public @Nullable String peer() {
                return peerAddress.apply(request);
            }

            @Override
            public boolean mayHaveUnannouncedBody() {
                return true;
            }
        };
    }

    @Override
    Collection<String> responseHeaders(Visit visit, String name) {
        return List.of();
    }
}
