package dev.weir.internal.config;

import java.util.List;

/** A way of writing the quota fields. */
public enum Dialect {
    DRAFT_11,
    DRAFT_12,
    DRAFT_6,
    X_RATELIMIT,
    NONE;

    public List<String> fieldNames() {
        return switch (this) {
            case DRAFT_11, DRAFT_12 -> List.of("RateLimit-Policy", "RateLimit");
            case DRAFT_6 -> List.of("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset", "RateLimit-Policy");
            case X_RATELIMIT -> List.of("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset");
            case NONE -> List.of();
        };
    }
}
