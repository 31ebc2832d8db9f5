package dev.weir.jaxrs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.servlet.ServletView;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Context;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A web application. The fields stay null where the Servlet API is on the class path but no container runs. */
public final class ServletHost extends Host {
    @Context
    private @Nullable ServletContext context;

    @Context
    private @Nullable HttpServletRequest currentRequest;

    @Context
    private @Nullable HttpServletResponse currentResponse;

    @Override
    RateLimiter limiter() {
        if (context == null) {
            throw new IllegalStateException(NO_LIMITER);
        }
        return RateLimitFilter.limiter(context);
    }

    @Override
    Request view(ContainerRequestContext request, Visit visit) {
        Request servlet =
                visit.carrier() != null ? visit.carrier().request() : new ServletView(requireNonNull(currentRequest));
        return new RestView(request) {
            @Override
            public String host() {
                return servlet.host();
            }

            @Override
            public String path() {
                return servlet.path();
            }

            @Override
            public @Nullable String peer() {
                return servlet.peer();
            }

            @Override
            public boolean mayHaveUnannouncedBody() {
                return servlet.mayHaveUnannouncedBody();
            }
        };
    }

    @Override
    Collection<String> responseHeaders(Visit visit, String name) {
        return visit.carrier() != null
                ? visit.carrier().lines(name)
                : requireNonNull(currentResponse).getHeaders(name);
    }
}
