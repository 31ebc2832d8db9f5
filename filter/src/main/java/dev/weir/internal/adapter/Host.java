package dev.weir.internal.adapter;

import dev.weir.RateLimiter;
import dev.weir.internal.engine.Limiter;
import java.util.List;
import java.util.Map;

/** The application that a limiter is started for. */
public interface Host {
    /** Empty at the root. It is the default namespace. */
    String contextPath();

    /** Where {@code ratelimit.properties} and {@code META-INF/services} are. */
    ClassLoader loader();

    /**
     * The host's own sources of {@code ratelimit.} keys, weakest first. They rank between the file and the environment,
     * and are read again at each reload.
     */
    List<Map<String, String>> settings();

    /** The application's beans of that type: an extension of {@code dev.weir.spi}, or Micrometer's registry. */
    <T> List<T> beans(Class<T> type);

    /** Starts a limiter, which the caller closes. */
    default RateLimiter start() {
        return Limiter.start(this);
    }
}
