package dev.weir.internal.text;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations such as {@code 15m}, {@code 10 seconds} or {@code minute}. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{0,9}) ?([a-z]+)");

    private Durations() {}

    public static Duration parse(String text) {
        Matcher matcher = FORM.matcher(Text.tidy(text).toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw notADuration(text);
        }
        long count = matcher.group(1).isEmpty() ? 1 : Long.parseLong(matcher.group(1));
        return switch (matcher.group(2)) {
            case "ms", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(count);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(count);
            case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(count);
            case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(count);
            case "d", "day", "days" -> Duration.ofDays(count);
            case "w", "week", "weeks" -> Duration.ofDays(7 * count);
            default -> throw notADuration(text);
        };
    }

    /** Returns the duration if a bucket can have it as its window. */
    public static Duration checkWindow(String what, Duration duration) {
        if (duration.toNanosPart() != 0 || duration.toSeconds() < 1 || duration.compareTo(Duration.ofDays(366)) > 0) {
            throw new IllegalArgumentException(
                    what + " must be whole seconds from 1s to 366d, not " + format(duration));
        }
        return duration;
    }

    /** Uses the largest unit that divides the duration. */
    public static String format(Duration duration) {
        long seconds = duration.toSeconds();
        if (duration.toNanosPart() != 0) {
            return duration.toMillis() + "ms";
        } else if (seconds == 0 || seconds % 60 != 0) {
            return seconds + "s";
        } else if (seconds % 3600 != 0) {
            return duration.toMinutes() + "m";
        }
        return seconds % 86_400 != 0 ? duration.toHours() + "h" : duration.toDays() + "d";
    }

    private static IllegalArgumentException notADuration(String text) {
        return new IllegalArgumentException(
                Text.quote(text) + " is not a duration; expected a whole number and ms, s, m, h or d, such as 15m");
    }
}
