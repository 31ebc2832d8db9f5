package dev.weir.bench.process;

import dev.weir.bench.measure.Traffic;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.security.Principal;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.jspecify.annotations.Nullable;

/** As much of a request as the filters read. */
final class MemoryRequest extends HttpServletRequestWrapper {
    private static final HttpServletRequest REST = FilterGate.unsupported(HttpServletRequest.class);
    private static final ServletRequest NO_HTTP = new ServletRequestWrapper(REST);
    private static final ServletContext CONTEXT = new ServletContextHandler().getServletContext();

    private final Traffic traffic;
    private final List<String> names;
    private final String[] values;
    private final Map<String, Object> attributes = new HashMap<>();

    /** A verified token, with the method of MicroProfile's {@code JsonWebToken} that gives a claim. */
    public record Token(String subject) implements Principal {
        @Override
        public String getName() {
            return subject;
        }

        public @Nullable Object getClaim(String name) {
            return name.equals("sub") ? subject : null;
        }
    }

    MemoryRequest(Traffic traffic, List<String> names, String[] values) {
        super(REST);
        this.traffic = traffic;
        this.names = names;
        this.values = values;
    }

    @Override
    public @Nullable String getHeader(String name) {
        for (int i = 0; i < values.length; i++) {
            if (names.get(i).equalsIgnoreCase(name)) {
                return values[i];
            }
        }
        return null;
    }

    @Override
    public Enumeration<String> getHeaders(String name) {
        String value = getHeader(name);
        return value == null ? Collections.emptyEnumeration() : Collections.enumeration(List.of(value));
    }

    @Override
    public @Nullable Principal getUserPrincipal() {
        String subject = getHeader(Traffic.SIGNED_IN);
        return subject == null ? null : new Token(subject);
    }

    /** Whoever unwraps HTTP requests to find the container's own stops at this one. */
    @Override
    public ServletRequest getRequest() {
        return NO_HTTP;
    }

    @Override
    public ServletContext getServletContext() {
        return CONTEXT;
    }

    @Override
    public String getProtocol() {
        return "HTTP/1.1";
    }

    @Override
    public String getMethod() {
        return traffic.method();
    }

    @Override
    public String getRequestURI() {
        return traffic.path();
    }

    @Override
    public String getContextPath() {
        return "";
    }

    @Override
    public String getServletPath() {
        return traffic.path();
    }

    @Override
    public @Nullable String getPathInfo() {
        return null;
    }

    @Override
    public String getRemoteAddr() {
        return "127.0.0.1";
    }

    @Override
    public DispatcherType getDispatcherType() {
        return DispatcherType.REQUEST;
    }

    @Override
    public boolean isAsyncStarted() {
        return false;
    }

    @Override
    public @Nullable Object getAttribute(String name) {
        return attributes.get(name);
    }

    @Override
    public void setAttribute(String name, Object value) {
        attributes.put(name, value);
    }
}
