package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Visit;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The quota fields of one response. They are set as soon as the request is counted, since a response can be committed
 * at any time and past any wrapper. They are set again only if the application redirects, resets, or has lines of its
 * own to merge.
 */
final class Fields implements ResponseHeaders {
    private final HttpServletResponse response;
    private final Visit visit;
    private List<Header> written = List.of();

    /** The application's lines of the headers that ours have replaced. Null while it has none, as is usual. */
    private @Nullable Map<String, List<String>> replaced;

    Fields(HttpServletResponse response, Visit visit) {
        this.response = response;
        this.visit = visit;
    }

    @Override
    public Collection<String> lines(String name) {
        if (has(written, name)) {
            return replaced == null ? List.of() : replaced.getOrDefault(name, List.of());
        }
        if (!response.containsHeader(name)) {
            return List.of();
        }
        List<String> lines = List.copyOf(response.getHeaders(name));
        keep(name, lines);
        return lines;
    }

    /** Whether the application's lines of that header have to go through {@link #set} and {@link #add}. */
    boolean owns(@Nullable String name) {
        return name != null && has(written, name);
    }

    void set(String name, @Nullable String value) {
        keep(name, value == null ? List.of() : List.of(value));
        write();
    }

    void add(String name, @Nullable String value) {
        if (value != null) {
            List<String> lines = new ArrayList<>(lines(name));
            lines.add(value);
            keep(name, lines);
            write();
        }
    }

    void write() {
        write(response.getStatus());
    }

    void write(int status) {
        if (response.isCommitted()) {
            return;
        }
        List<Header> fields = visit.isCounted() ? visit.fields(status, this) : List.of();
        for (int i = 0; i < written.size(); i++) {
            if (!has(fields, written.get(i).name())) {
                restore(written.get(i).name());
            }
        }
        for (int i = 0; i < fields.size(); i++) {
            response.setHeader(fields.get(i).name(), fields.get(i).value());
        }
        written = fields;
    }

    /** Starts again if the response has been reset, as a container does before an error page. */
    void writeIfLost() {
        if (written.isEmpty() || !response.containsHeader(written.get(0).name())) {
            written = List.of();
            replaced = null;
            write();
        }
    }

    private void keep(String name, List<String> lines) {
        if (replaced == null) {
            replaced = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        }
        replaced.put(name, lines);
    }

    private void restore(String name) {
        Containers.removeHeader(response, name);
        lines(name).forEach(line -> response.addHeader(name, line));
        if (replaced != null) {
            replaced.remove(name);
        }
    }

    private static boolean has(List<Header> headers, String name) {
        for (int i = 0; i < headers.size(); i++) {
            if (headers.get(i).name().equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }
}
