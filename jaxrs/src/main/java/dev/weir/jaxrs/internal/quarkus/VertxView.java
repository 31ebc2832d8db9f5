package dev.weir.jaxrs.internal.quarkus;

import dev.weir.internal.adapter.Claims;
import dev.weir.internal.adapter.Paths;
import dev.weir.internal.adapter.Request;
import dev.weir.jaxrs.internal.server.Route;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.RoutingContext;
import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request as it reached the router. */
final class VertxView implements Request {
    private final RoutingContext context;
    private final String path;
    private final List<List<String>> readings;

    VertxView(RoutingContext context, String contextPath) {
        this.context = context;
        this.path = Route.below(contextPath, context.normalizedPath());
        this.readings = Paths.readings(path, context.request().path(), contextPath);
    }

    List<List<String>> readings() {
        return readings;
    }

    boolean isYetToAuthenticate() {
        return context.user() == null && context.get(QuarkusHttpUser.DEFERRED_IDENTITY_KEY) != null;
    }

    /** Waits until Quarkus has checked the credentials, and throws if they are wrong. */
    void authenticate() {
        QuarkusHttpUser.getSecurityIdentityBlocking(context, null);
    }

    @Override
    public String method() {
        return context.request().method().name();
    }

    @Override
    public String host() {
        HostAndPort authority = context.request().authority();
        return authority == null ? "" : authority.host();
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public @Nullable String query() {
        return context.request().query();
    }

    @Override
    public @Nullable String header(String name) {
        return context.request().getHeader(name);
    }

    @Override
    public List<String> headers(String name) {
        return context.request().headers().getAll(name);
    }

    @Override
    public @Nullable String peer() {
        return hostOf(context.request().remoteAddress());
    }

    @Override
    public @Nullable String socketPeer() {
        return hostOf(context.request().connection().remoteAddress());
    }

    @Override
    public @Nullable Principal principal() {
        return context.user() instanceof QuarkusHttpUser user
                        && !user.getSecurityIdentity().isAnonymous()
                ? user.getSecurityIdentity().getPrincipal()
                : null;
    }

    @Override
    public @Nullable String claim(String name) {
        return Claims.of(principal(), name);
    }

    @Override
    public boolean mayHaveUnannouncedBody() {
        return context.request().version() == HttpVersion.HTTP_2;
    }

    /** An address that Quarkus took from a forwarded header is only text. */
    private static @Nullable String hostOf(@Nullable SocketAddress address) {
        if (address == null) {
            return null;
        }
        return address.hostAddress() != null ? address.hostAddress() : address.host();
    }
}
