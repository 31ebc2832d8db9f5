package dev.weir.it.rest.app;

import jakarta.annotation.Priority;
import jakarta.ws.rs.NotAuthorizedException;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.ext.Provider;
import java.security.Principal;

/** Authenticates {@code Authorization: Token NAME@TEAM}, and turns any other token away. */
@Provider
@Priority(Priorities.AUTHENTICATION)
public class Tokens implements ContainerRequestFilter {
    /** It offers its claims as MicroProfile's {@code JsonWebToken} does. */
    public record User(String name) implements Principal, SecurityContext {
        public String getClaim(String claim) {
            return claim.equals("team") ? name.substring(name.indexOf('@') + 1) : "";
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public Principal getUserPrincipal() {
            return this;
        }

        @Override
        public boolean isUserInRole(String role) {
            return false;
        }

        @Override
        public boolean isSecure() {
            return false;
        }

        @Override
        public String getAuthenticationScheme() {
            return "Token";
        }
    }

    @Override
    public void filter(ContainerRequestContext request) {
        String credentials = request.getHeaderString("Authorization");
        if (credentials != null && credentials.startsWith("Token ")) {
            if (!credentials.contains("@")) {
                throw new NotAuthorizedException("Token");
            }
            request.setSecurityContext(new User(credentials.substring("Token ".length())));
        }
    }
}
