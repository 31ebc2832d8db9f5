package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Classes;
import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.util.HashSet;
import java.util.Set;

/** Tells who is signed in, without creating a session. */
final class Users {
    private static final boolean SPRING_SECURITY =
            Classes.exists("org.springframework.security.core.context.SecurityContext");

    private Users() {}

    /** Whether the container has accepted a password in this very request, which it does before any filter runs. */
    static boolean sentPassword(HttpServletRequest request) {
        if (request.getHeader("Authorization") == null) {
            return false;
        }
        String scheme = request.getAuthType();
        return HttpServletRequest.BASIC_AUTH.equalsIgnoreCase(scheme)
                || HttpServletRequest.DIGEST_AUTH.equalsIgnoreCase(scheme);
    }

    /** The container's user and Spring Security's, by name. */
    static Set<String> of(HttpServletRequest request) {
        Set<String> names = new HashSet<>(4);
        try {
            Principal principal = request.getUserPrincipal();
            names.add(principal == null ? null : principal.getName());
            names.add(SPRING_SECURITY ? SpringSecurityUser.of(request) : null);
        } catch (IllegalStateException sessionEnded) {
            // Another request has just signed the user out.
        }
        names.remove(null);
        return names;
    }
}
