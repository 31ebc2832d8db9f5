package dev.weir.internal.adapter;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import org.jspecify.annotations.Nullable;

/** Looks inside exceptions, since frameworks wrap what a handler throws. */
public final class Causes {
    private static final int MAX_DEPTH = 16;

    private Causes() {}

    /** The refusal among an exception and its causes, if there is one. */
    public static @Nullable Decision refusalIn(@Nullable Throwable thrown) {
        RateLimitException refusal = find(thrown, RateLimitException.class);
        return refusal == null ? null : refusal.decision();
    }

    public static <T extends Throwable> @Nullable T find(@Nullable Throwable thrown, Class<T> type) {
        Throwable cause = thrown;
        for (int i = 0; i < MAX_DEPTH && cause != null; i++, cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return type.cast(cause);
            }
        }
        return null;
    }
}
