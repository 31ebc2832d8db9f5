package dev.weir.internal.servlet;

import org.jspecify.annotations.Nullable;

/** Looks inside exceptions, since frameworks wrap what a handler throws. */
final class Causes {
    private static final int MAX_DEPTH = 16;

    private Causes() {}

    static <T extends Throwable> @Nullable T find(@Nullable Throwable thrown, Class<T> type) {
        Throwable cause = thrown;
        for (int i = 0; i < MAX_DEPTH && cause != null; i++, cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return type.cast(cause);
            }
        }
        return null;
    }
}
