package dev.weir;

import dev.weir.internal.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/**
 * A form's own numbers.
 *
 * @param limit submissions for one visitor in the window, from 1 to 1,000 and no faster than 10 a second
 * @param window 10 seconds, 1 minute, 10 minutes, 1 hour or 1 day
 * @param capPerMinute submissions by all visitors together, from 1 to 10,000; if empty, the usual whole-form limit
 */
public record Custom(long limit, Duration window, OptionalLong capPerMinute) implements FormSettings {
    private static final List<String> WINDOWS = List.of("10s", "1m", "10m", "1h", "1d");
    private static final long FLOOD_GUARD_PER_SECOND = 10;

    /** @throws IllegalArgumentException with a message fit to show to the form's owner */
    public Custom {
        String per = Durations.format(window);
        if (!WINDOWS.contains(per)) {
            throw new IllegalArgumentException(
                    "The window must be one of " + String.join(", ", WINDOWS) + ", not " + per + ".");
        }
        if (limit < 1 || limit > 1000) {
            throw new IllegalArgumentException("The limit must be from 1 to 1,000, not " + limit + ".");
        }
        long fastest = FLOOD_GUARD_PER_SECOND * window.toSeconds();
        if (limit > fastest) {
            throw new IllegalArgumentException(
                    limit + "/" + per + " is faster than the flood guard allows: at most " + fastest + "/" + per + ".");
        }
        long cap = capPerMinute.orElse(1);
        if (cap < 1 || cap > 10_000) {
            throw new IllegalArgumentException("The cap must be from 1 to 10,000 a minute, not " + cap + ".");
        }
    }

    /** Own numbers for the visitor, and the usual whole-form limit. */
    public Custom(long limit, Duration window) {
        this(limit, window, OptionalLong.empty());
    }

    @Override
    public List<Limit> limits() {
        return List.of(new Limit(limit, window));
    }

    @Override
    public String toString() {
        return "custom " + limits().get(0)
                + (capPerMinute.isPresent() ? " cap " + capPerMinute.getAsLong() + "/1m" : "");
    }
}
