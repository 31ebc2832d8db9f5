package dev.weir.internal.servlet;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.authentication.RememberMeAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;

/**
 * Who Spring Security says is signed in, as a filter outside its chain can tell. There its holder is empty, so this
 * reads where it saves a context. Load it only where Spring Security is.
 */
final class SpringSecurityUser {
    private static final String IN_REQUEST =
            "org.springframework.security.web.context.RequestAttributeSecurityContextRepository.SPRING_SECURITY_CONTEXT";
    private static final String IN_SESSION = "SPRING_SECURITY_CONTEXT";

    private SpringSecurityUser() {}

    static @Nullable String of(HttpServletRequest request) {
        Object saved = request.getAttribute(IN_REQUEST);
        if (saved == null) {
            HttpSession session = request.getSession(false);
            saved = session == null ? null : session.getAttribute(IN_SESSION);
        }
        Authentication user = saved instanceof SecurityContext context ? context.getAuthentication() : null;
        // A cookie that remembers the guesser's own account proves nothing about the guess.
        return user == null
                        || !user.isAuthenticated()
                        || user instanceof AnonymousAuthenticationToken
                        || user instanceof RememberMeAuthenticationToken
                ? null
                : user.getName();
    }
}
