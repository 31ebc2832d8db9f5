package dev.weir.internal.servlet;

import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a request came from, noted before a valve or a filter replaced its peer and consumed its forwarded headers.
 *
 * @param forwarded the lines of those headers, by their names in any letter case
 */
public record Arrival(String peer, Map<String, List<String>> forwarded) {
    private static final String ATTRIBUTE = Arrival.class.getName();

    /** Notes the request as it is now, if it has one of those headers and has not been noted before. */
    public static void note(HttpServletRequest request, List<String> headers) {
        Map<String, List<String>> forwarded = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : headers) {
            if (request.getHeader(name) != null) {
                forwarded.put(name, Collections.list(request.getHeaders(name)));
            }
        }
        if (!forwarded.isEmpty() && of(request) == null) {
            request.setAttribute(ATTRIBUTE, new Arrival(request.getRemoteAddr(), forwarded));
        }
    }

    static @Nullable Arrival of(ServletRequest request) {
        return request.getAttribute(ATTRIBUTE) instanceof Arrival arrival ? arrival : null;
    }
}
