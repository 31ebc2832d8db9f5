package dev.weir.internal.servlet;

import dev.weir.internal.request.PathPattern;
import dev.weir.internal.request.Request;
import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A servlet request, as the engine reads it. */
public final class ServletView implements Request {
    private final HttpServletRequest request;

    public ServletView(HttpServletRequest request) {
        this.request = request;
    }

    /**
     * The container routes by the decoded and normalized path. JAX-RS then matches the raw one, in which an escaped
     * slash is data and a dot segment can be a parameter, so where the two may differ both count.
     */
    List<List<String>> pathReadings() {
        List<String> routed = PathPattern.split(path());
        String raw = request.getRequestURI();
        if (raw.indexOf('%') < 0 && raw.indexOf(';') < 0 && !raw.contains("/.")) {
            return List.of(routed);
        }
        List<String> asSent = PathPattern.split(raw).stream()
                .map(segment -> PathPattern.decode(segment.split(";", 2)[0]))
                .filter(segment -> !segment.isEmpty())
                .skip(PathPattern.split(request.getServletContext().getContextPath())
                        .size())
                .toList();
        return asSent.equals(routed) ? List.of(routed) : List.of(routed, asSent);
    }

    /** In upper case, since some frameworks route {@code post} as they do {@code POST}. */
    @Override
    public String method() {
        return request.getMethod().toUpperCase(Locale.ROOT);
    }

    @Override
    public String host() {
        return request.getServerName();
    }

    @Override
    public String path() {
        String info = request.getPathInfo();
        return info == null ? request.getServletPath() : request.getServletPath() + info;
    }

    @Override
    public @Nullable String query() {
        return request.getQueryString();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    @Override
    public List<String> headers(String name) {
        return Collections.list(request.getHeaders(name));
    }

    @Override
    public @Nullable String peer() {
        return Objects.requireNonNullElse(request.getRemoteAddr(), "");
    }

    @Override
    public @Nullable Principal principal() {
        return request.getUserPrincipal();
    }

    @Override
    public boolean mayHaveUnannouncedBody() {
        return !request.getProtocol().startsWith("HTTP/1");
    }
}
