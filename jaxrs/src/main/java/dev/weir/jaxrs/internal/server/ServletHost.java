package dev.weir.jaxrs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.internal.engine.Visit;
import dev.weir.internal.request.Request;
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
        Request servlet = exchange(visit).request();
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
        return exchange(visit).responseHeaders().apply(name);
    }

    private Visit.Exchange exchange(Visit visit) {
        Visit.Exchange seen = visit.exchange();
        return seen != null
                ? seen
                : new Visit.Exchange(
                        new ServletView(requireNonNull(currentRequest)), requireNonNull(currentResponse)::getHeaders);
    }
}
