package dev.weir.jaxrs;

import dev.weir.jaxrs.internal.pacing.BodyRecorder;
import dev.weir.jaxrs.internal.pacing.PacingFilter;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import java.time.Duration;

/**
 * Installs a client filter that spaces calls as each origin's {@code Retry-After} and {@code RateLimit} fields ask,
 * and repeats a call that was refused with 429.
 *
 * <pre>{@code
 * Client client = ClientBuilder.newClient().register(new ClientPacing());
 * }</pre>
 *
 * <p>A call waits on the thread that runs it. An instance is thread-safe, and clients that share one share its pace.
 */
public final class ClientPacing implements Feature {
    private static final Duration MAX_LONGEST_WAIT = Duration.ofDays(1);

    private final Duration longestWait;
    private final int retries;
    private final PacingFilter filter;

    /** Waits for up to 30 seconds at a time, and repeats a refused call up to twice. */
    public ClientPacing() {
        this(Duration.ofSeconds(30), 2);
    }

    private ClientPacing(Duration longestWait, int retries) {
        if (longestWait.isNegative() || longestWait.compareTo(MAX_LONGEST_WAIT) > 0) {
            throw new IllegalArgumentException(
                    "longestWait is " + longestWait + ", but must be from zero to a day, such as PT30S");
        }
        if (retries < 0) {
            throw new IllegalArgumentException("retries is " + retries + ", but must be 0 or more, such as 2");
        }
        this.longestWait = longestWait;
        this.retries = retries;
        this.filter = new PacingFilter(this, longestWait, retries);
    }

    /**
     * Returns a copy that never waits longer than this before an attempt. When the {@code Retry-After} of a 429 or
     * a 503 asks for more, the call is not sent: the caller gets that status, with the time that is left and no body.
     * When only the quota fields suggest more, the call is sent at once.
     */
    public ClientPacing withLongestWait(Duration longestWait) {
        return new ClientPacing(longestWait, retries);
    }

    /** Returns a copy that repeats a refused call at most this often. A body over 64 KiB is never sent again. */
    public ClientPacing withRetries(int retries) {
        return new ClientPacing(longestWait, retries);
    }

    @Override
    public boolean configure(FeatureContext context) {
        // Both sit next to the wire: the last request filter is the first response filter, and the first interceptor
        // sees the bytes after all others.
        context.register(filter, Integer.MAX_VALUE);
        context.register(new BodyRecorder(), 1);
        return true;
    }
}
