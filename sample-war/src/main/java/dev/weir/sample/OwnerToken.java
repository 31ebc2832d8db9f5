package dev.weir.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.stream.Stream;

/** The sample's stand-in for a login: one token, which is the same on every node. */
public record OwnerToken(String text) {
    /** A browser sends no header of ours when it follows a link, so for the console the token is in this cookie. */
    public static final String COOKIE = "owner";

    /** The token that {@link Startup} has put into the context. */
    public static OwnerToken of(ServletContext context) {
        return new OwnerToken((String) context.getAttribute(Startup.TOKEN));
    }

    /** Whether that is the value of an {@code Authorization} header with the token. */
    public boolean isIn(String authorization) {
        return MessageDigest.isEqual(("Bearer " + text).getBytes(UTF_8), authorization.getBytes(UTF_8));
    }

    boolean isInCookieOf(HttpServletRequest request) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Arrays::stream)
                .anyMatch(cookie -> cookie.getName().equals(COOKIE) && isIn("Bearer " + cookie.getValue()));
    }
}
