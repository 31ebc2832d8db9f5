package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Ending;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.SecurityContext;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/** What Jakarta REST sees of whether a request failed. */
final class Evidence {
    private boolean begun;
    private @Nullable String userAtStart;
    private boolean threw;

    /** Notes who is signed in. Only the first call counts. */
    void begin(ContainerRequestContext request) {
        if (!begun) {
            begun = true;
            userAtStart = user(request);
        }
    }

    void threw() {
        threw = true;
    }

    /** Whether there is something that an adapter further out cannot see. */
    boolean isOnlySeenHere(ContainerRequestContext request, ContainerResponseContext response) {
        Ending ending = ending(request, response);
        return ending.threw() || ending.signedIn();
    }

    /** Throwing is how a filter or a resource challenges, so an exception that became a challenge is none. */
    Ending ending(ContainerRequestContext request, ContainerResponseContext response) {
        boolean challenges = response.getHeaders().containsKey(HttpHeaders.WWW_AUTHENTICATE);
        return new Ending(
                response.getStatus(),
                response.getHeaderString(HttpHeaders.CONTENT_TYPE),
                threw && !challenges,
                challenges,
                signedIn(request, response.getStatus()));
    }

    /** A filter authenticates every request anew. One who is known, and is turned away, may be guessing a second secret. */
    private boolean signedIn(ContainerRequestContext request, int status) {
        String user = begun && status != 401 && status != 403 ? user(request) : null;
        return user != null && !user.equals(userAtStart);
    }

    private static @Nullable String user(ContainerRequestContext request) {
        SecurityContext security = request.getSecurityContext();
        Principal principal = security == null ? null : security.getUserPrincipal();
        return principal == null ? null : principal.getName();
    }
}
