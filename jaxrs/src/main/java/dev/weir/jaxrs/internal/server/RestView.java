package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Request;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.security.Principal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request as the application's Jakarta REST filters have left it. The host adds the rest. */
abstract class RestView implements Request {
    private final ContainerRequestContext request;

    RestView(ContainerRequestContext request) {
        this.request = request;
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public @Nullable String query() {
        return request.getUriInfo().getRequestUri().getRawQuery();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeaders().getFirst(name);
    }

    @Override
    public List<String> headers(String name) {
        return Objects.requireNonNullElse(request.getHeaders().get(name), List.of());
    }

    @Override
    public @Nullable Principal principal() {
        return request.getSecurityContext().getUserPrincipal();
    }
}
