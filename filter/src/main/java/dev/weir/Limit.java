package dev.weir;

import dev.weir.internal.text.Durations;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An allowance that refills smoothly: a quiet client may spend the whole quota at once, then gains one unit every
 * window / quota.
 *
 * @param quota from 1 to a billion for each second of the window
 * @param window whole seconds, from 1 second to 366 days
 */
public record Limit(long quota, Duration window) {
    private static final Pattern FORM =
            Pattern.compile("(-?\\d{1,18})\\s*(?:/|\\bper\\b)\\s*(.+)", Pattern.CASE_INSENSITIVE);

    /** @throws IllegalArgumentException if a number is out of range */
    public Limit {
        if (window.toNanosPart() != 0 || window.toSeconds() < 1 || window.compareTo(Duration.ofDays(366)) > 0) {
            throw new IllegalArgumentException(
                    "the window must be whole seconds from 1s to 366d, not " + Durations.format(window));
        }
        if (quota < 1 || quota > window.toNanos()) {
            throw new IllegalArgumentException("the quota must be from 1 to a billion a second, not " + quota);
        }
    }

    /**
     * Reads a limit such as {@code 100/1m}, {@code 100/min} or {@code 5 per 10 seconds}.
     *
     * @throws IllegalArgumentException if the text is no limit
     */
    public static Limit parse(String text) {
        return read(text, Limit::new);
    }

    /** Leaves it to the caller to check the numbers. */
    static <T> T read(String text, BiFunction<Long, Duration, T> make) {
        Matcher matcher = FORM.matcher(Text.tidy(text));
        if (!matcher.matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a limit; expected a number and a window, such as 100/1m");
        }
        return make.apply(Long.parseLong(matcher.group(1)), Durations.parse(matcher.group(2)));
    }

    /** The form that {@link #parse} reads, such as {@code 100/1m}. */
    @Override
    public String toString() {
        return quota + "/" + Durations.format(window);
    }
}
