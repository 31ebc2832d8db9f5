package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Paths;
import dev.weir.internal.adapter.Request;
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

    List<List<String>> pathReadings() {
        return Paths.readings(
                path(), request.getRequestURI(), request.getServletContext().getContextPath());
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
