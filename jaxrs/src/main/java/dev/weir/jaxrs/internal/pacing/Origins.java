package dev.weir.jaxrs.internal.pacing;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The origins that a client has called most recently. */
final class Origins {
    static final int CAPACITY = 1024;

    private final Map<String, Origin> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

    synchronized Origin of(URI uri) {
        Origin origin = leastRecentFirst.computeIfAbsent(name(uri), name -> new Origin());
        if (leastRecentFirst.size() > CAPACITY) {
            leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
        }
        return origin;
    }

    private static String name(URI uri) {
        int defaultPort = "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
        // URI sees no host in a name with an underscore, which containers often have.
        String authority = uri.getHost() == null
                ? uri.getAuthority()
                : uri.getHost() + ":" + (uri.getPort() < 0 ? defaultPort : uri.getPort());
        return (uri.getScheme() + "://" + authority).toLowerCase(Locale.ROOT);
    }
}
