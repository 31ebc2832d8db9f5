package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Claims;
import dev.weir.internal.adapter.Request;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.SecurityContext;
import java.security.Principal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request as the application's Jakarta REST filters have left it. */
public class RestView implements Request {
    private final ContainerRequestContext request;
    private final Supplier<@Nullable String> peer;

    /** For a server that tells nothing but the peer's address. */
    RestView(ContainerRequestContext request, Supplier<@Nullable String> peer) {
        this.request = request;
        this.peer = peer;
    }

    /** For a server that has its own view of the request as it arrived. */
    public static Request over(Request arrived, ContainerRequestContext request) {
        return new RestView(request, arrived::peer) {
            @Override
            public String host() {
                return arrived.host();
            }

            @Override
            public String path() {
                return arrived.path();
            }

            /** A server that takes the peer from a forwarded header may have cut that header short. */
            @Override
            public List<String> headers(String name) {
                return name.toLowerCase(Locale.ROOT).contains("forwarded")
                        ? arrived.headers(name)
                        : super.headers(name);
            }

            @Override
            public @Nullable String socketPeer() {
                return arrived.socketPeer();
            }

            @Override
            public @Nullable String claim(String name) {
                String claim = super.claim(name);
                return claim != null ? claim : arrived.claim(name);
            }

            @Override
            public boolean mayHaveUnannouncedBody() {
                return arrived.mayHaveUnannouncedBody();
            }
        };
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public String host() {
        return Objects.requireNonNullElse(request.getUriInfo().getBaseUri().getHost(), "");
    }

    @Override
    public String path() {
        return request.getUriInfo().getRequestUri().getPath();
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
    public @Nullable String peer() {
        return peer.get();
    }

    @Override
    public @Nullable Principal principal() {
        SecurityContext security = request.getSecurityContext();
        return security == null ? null : security.getUserPrincipal();
    }

    @Override
    public @Nullable String claim(String name) {
        return Claims.of(principal(), name);
    }

    @Override
    public boolean mayHaveUnannouncedBody() {
        return true;
    }
}
