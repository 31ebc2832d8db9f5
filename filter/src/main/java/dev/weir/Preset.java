package dev.weir;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Ready-made limits for one visitor address on one form. */
public enum Preset implements FormSettings {
    /** 5 a minute, and 3 in 10 seconds. */
    STANDARD,
    /** 20 a minute. */
    RELAXED,
    /** 2 in 10 minutes. */
    STRICT;

    @Override
    public List<Limit> limits() {
        return switch (this) {
            case STANDARD -> List.of(new Limit(5, Duration.ofMinutes(1)), new Limit(3, Duration.ofSeconds(10)));
            case RELAXED -> List.of(new Limit(20, Duration.ofMinutes(1)));
            case STRICT -> List.of(new Limit(2, Duration.ofMinutes(10)));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
