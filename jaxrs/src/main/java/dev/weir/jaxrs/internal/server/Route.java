package dev.weir.jaxrs.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.adapter.Paths;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request's method and path as they reached Jakarta REST. A filter may yet change them, as a suffix mapping does. */
public final class Route {
    private static final Pattern MATRIX_PARAMETERS = Pattern.compile(";[^/]*");

    private final String method;
    private final String path;
    private List<List<String>> earlier = List.of();

    Route(ContainerRequestContext request) {
        method = request.getMethod();
        path = request.getUriInfo().getPath();
    }

    /** Decodes a whole path as it was sent, and returns what lies below the context path. */
    public static String below(String contextPath, String raw) {
        String decoded =
                URLDecoder.decode(MATRIX_PARAMETERS.matcher(raw).replaceAll("").replace("+", "%2B"), UTF_8);
        return decoded.startsWith(contextPath) ? decoded.substring(contextPath.length()) : decoded;
    }

    boolean isRewritten(ContainerRequestContext request) {
        return !path.equals(request.getUriInfo().getPath()) || !method.equals(request.getMethod());
    }

    /** The readings of the path as it is now, and as it was whenever this was asked before. */
    List<List<String>> readings(ContainerRequestContext request, String contextPath) {
        String raw = request.getUriInfo().getRequestUri().getRawPath();
        List<List<String>> now = Paths.readings(below(contextPath, raw), raw, contextPath);
        earlier = earlier.isEmpty()
                ? now
                : Stream.concat(now.stream(), earlier.stream()).distinct().toList();
        return earlier;
    }
}
