package dev.weir.internal.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects in which a server has recorded a login. A right password makes a new one. A user alone would prove
 * nothing: after a form login the request often has none yet, and someone who is signed in can guess at another account.
 */
final class SignIn {
    static final SignIn NOBODY = new SignIn(List.of());

    /** Those of Jetty, WildFly and Jakarta Security. */
    private static final List<String> SESSION_ATTRIBUTES = List.of(
            "org.eclipse.jetty.security.UserIdentity",
            "org.wildfly.security.http.form.FormAuthenticationMechanism.elytron-identity",
            "org.glassfish.soteria.authentication");

    private final List<Object> records;

    private SignIn(List<Object> records) {
        this.records = records;
    }

    /** @param hidden the records that the Servlet API does not show */
    static SignIn of(HttpServletRequest request, @Nullable Object... hidden) {
        HttpSession session = request.getSession(false);
        Stream<Object> attributes =
                session == null ? Stream.empty() : SESSION_ATTRIBUTES.stream().map(session::getAttribute);
        return new SignIn(Stream.concat(attributes, Arrays.stream(hidden))
                .filter(Objects::nonNull)
                .toList());
    }

    @SuppressWarnings("ReferenceEquality") // Signing in again as the same user makes an equal record.
    boolean isNewerThan(SignIn earlier) {
        return records.stream().anyMatch(now -> earlier.records.stream().noneMatch(then -> then == now));
    }
}
