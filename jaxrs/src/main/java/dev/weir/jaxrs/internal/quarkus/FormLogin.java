package dev.weir.jaxrs.internal.quarkus;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import java.util.stream.Collectors;

/** Quarkus's own form login. It answers a right password with a new cookie, and gives the request no user. */
record FormLogin(String postLocation, String cookieName) {
    static FormLogin configured() {
        return new FormLogin(
                QuarkusHost.setting("quarkus.http.auth.form.post-location", "/j_security_check"),
                QuarkusHost.setting("quarkus.http.auth.form.cookie-name", "quarkus-credential"));
    }

    /** The cookie's values, if the request is a login. Vert.x keeps those of request and response together. */
    Set<String> cookies(RoutingContext context) {
        if (!HttpMethod.POST.equals(context.request().method())
                || !context.normalizedPath().endsWith(postLocation)) {
            return Set.of();
        }
        return context.request().cookies(cookieName).stream()
                .map(Cookie::getValue)
                .filter(value -> !value.isEmpty())
                .collect(Collectors.toSet());
    }
}
