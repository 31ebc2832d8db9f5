package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Claims;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Paths;
import dev.weir.internal.adapter.Request;
import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A servlet request, as the limiter reads it. */
public final class ServletView implements Request {
    private static final int MAX_SUFFIXES = 4;

    private final HttpServletRequest request;
    private final @Nullable Arrival arrival;

    public ServletView(HttpServletRequest request) {
        this.request = request;
        this.arrival = Arrival.of(request);
    }

    /** Each path by which the request may reach a handler. */
    public List<List<String>> pathReadings(Gate gate) {
        String path = path();
        List<List<String>> readings = Paths.readings(
                path, request.getRequestURI(), request.getServletContext().getContextPath());
        return path.indexOf('.') < 0 || mayBeFile() ? readings : withBareName(readings, gate);
    }

    /** In upper case, since some frameworks route {@code post} as they do {@code POST}. */
    @Override
    public String method() {
        String method = request.getMethod();
        return method.equals("GET") || method.equals("POST") ? method : method.toUpperCase(Locale.ROOT);
    }

    @Override
    public String host() {
        return request.getServerName();
    }

    @Override
    public String path() {
        String servletPath = request.getServletPath();
        String info = request.getPathInfo();
        return info == null ? servletPath : servletPath.isEmpty() ? info : servletPath + info;
    }

    @Override
    public @Nullable String query() {
        return request.getQueryString();
    }

    @Override
    public @Nullable String header(String name) {
        List<String> noted = asArrived(name);
        return noted != null ? noted.get(0) : sourceOf(name).getHeader(name);
    }

    @Override
    public List<String> headers(String name) {
        List<String> noted = asArrived(name);
        if (noted != null) {
            return noted;
        }
        Enumeration<String> lines = sourceOf(name).getHeaders(name);
        return lines == null || !lines.hasMoreElements() ? List.of() : Collections.list(lines);
    }

    @Override
    public String peer() {
        return Objects.requireNonNullElse(request.getRemoteAddr(), "");
    }

    @Override
    public String socketPeer() {
        return Objects.requireNonNullElse(arrival != null ? arrival.peer() : Containers.socketPeer(request), "");
    }

    @Override
    public @Nullable Principal principal() {
        return request.getUserPrincipal();
    }

    @Override
    public @Nullable String claim(String name) {
        return Claims.of(principal(), name);
    }

    @Override
    public boolean mayHaveUnannouncedBody() {
        return !request.getProtocol().startsWith("HTTP/1");
    }

    private @Nullable List<String> asArrived(String header) {
        return arrival == null ? null : arrival.forwarded().get(header);
    }

    /** A filter that puts a forwarded address in the peer's place also hides the header that it came from. */
    private HttpServletRequest sourceOf(String header) {
        return header.equalsIgnoreCase("X-Forwarded-For") || header.equalsIgnoreCase("Forwarded")
                ? Containers.original(request)
                : request;
    }

    /** A page's {@code /login.css} is no request for {@code /login}. */
    private boolean mayBeFile() {
        return request.getPathInfo() == null && (method().equals("GET") || method().equals("HEAD"));
    }

    /**
     * A framework can map any suffix to a media type or a language. The bare name counts only where a rule spells it
     * out, since as a parameter it would give {@code ann.lee} and {@code ann.kim} one bucket.
     */
    private List<List<String>> withBareName(List<List<String>> readings, Gate gate) {
        List<String> covering = gate.rulesFor(method(), readings);
        List<String> bare = readings.get(0);
        for (int i = 0; i < MAX_SUFFIXES; i++) {
            bare = Paths.withoutSuffix(bare);
            if (!covering.containsAll(gate.rulesFor(method(), List.of(bare)))) {
                List<List<String>> all = new ArrayList<>(readings);
                all.add(bare);
                return all;
            }
        }
        return readings;
    }
}
