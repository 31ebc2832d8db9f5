package dev.weir.internal.adapter;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.security.Principal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a claim from the principal that a server made of a token it had verified. No token is parsed here. The types
 * belong to libraries that the application may not see, so they are known by their methods.
 */
public final class Claims {
    /** MicroProfile's {@code JsonWebToken}, Spring's {@code Jwt} and {@code OidcUser}; Elytron's access token. */
    private static final List<String> BY_NAME = List.of("getClaim", "getClaimValue");

    /** What leads from a principal to its claims: in Spring Security (two), Jetty's OpenID (two) and Elytron (two). */
    private static final List<String> TOWARDS_CLAIMS = List.of(
            "getTokenAttributes", "getPrincipal", "getClaims", "getCredentials", "getOidcSecurityContext", "getToken");

    private static final int MAX_DEPTH = 3;
    private static final Map<Class<?>, Map<String, Method>> METHODS = new ConcurrentHashMap<>();

    private Claims() {}

    /** Null if there is no such claim. The values of a list are sorted, and joined with commas. */
    public static @Nullable String of(@Nullable Principal principal, String name) {
        if (principal == null || Boolean.FALSE.equals(call(principal, "isAuthenticated"))) {
            return null;
        }
        return text(find(principal, name, MAX_DEPTH));
    }

    private static @Nullable Object find(@Nullable Object holder, String name, int depth) {
        if (holder == null || depth < 0) {
            return null;
        }
        if (holder instanceof Map<?, ?> claims) {
            return claims.get(name);
        }
        for (String getter : BY_NAME) {
            Object claim = call(holder, getter, name);
            if (claim != null) {
                return claim;
            }
        }
        for (String getter : TOWARDS_CLAIMS) {
            Object claim = find(call(holder, getter), name, depth - 1);
            if (claim != null) {
                return claim;
            }
        }
        return null;
    }

    private static @Nullable String text(@Nullable Object claim) {
        if (claim == null) {
            return null;
        }
        if (claim instanceof Collection<?> values) {
            return values.isEmpty()
                    ? null
                    : values.stream()
                            .map(Claims::text)
                            .filter(Objects::nonNull)
                            .sorted()
                            .collect(joining(","));
        }
        // A JSON-P string would print itself in quotes.
        return call(claim, "getString") instanceof String unquoted ? unquoted : claim.toString();
    }

    private static @Nullable Object call(Object target, String name, Object... arguments) {
        Method method =
                METHODS.computeIfAbsent(target.getClass(), Claims::getters).get(name);
        try {
            return method == null ? null : method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Weir could not read a claim through " + method, e);
        }
    }

    private static Map<String, Method> getters(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> BY_NAME.contains(method.getName())
                        ? Arrays.equals(method.getParameterTypes(), new Class<?>[] {String.class})
                        : method.getParameterCount() == 0)
                .filter(Method::trySetAccessible)
                .collect(Collectors.toMap(Method::getName, Function.identity(), (first, bridge) -> first));
    }
}
