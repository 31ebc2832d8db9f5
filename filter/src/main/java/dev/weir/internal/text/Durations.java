package dev.weir.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations such as {@code 15m}, {@code 10 seconds}, {@code minute}, {@code 1h30m}, {@code 1.5s} or {@code PT1M}. */
public final class Durations {
    /** In much of the world 1.000 is a thousand, so three decimals need a zero before them. */
    private static final String NUMBER = "(0\\.\\d{3}|\\d{1,9}(?:\\.\\d{1,2})?)";

    private static final Pattern PART = Pattern.compile(NUMBER + " ?([a-z]+) ?");
    private static final Pattern FORM = Pattern.compile("(?:" + PART + "){1,5}");
    private static final Pattern MINUTES_OR_MONTHS = Pattern.compile("([\\d.]{0,12}) ?M");

    private Durations() {}

    public static Duration parse(String text) {
        String tidy = Text.tidy(text);
        Matcher unclear = MINUTES_OR_MONTHS.matcher(tidy);
        if (unclear.matches()) {
            throw new IllegalArgumentException(Text.quote(tidy) + " could be minutes or months. For minutes, write "
                    + unclear.group(1) + "m. For a month, write 30d, or in a rule's limit month, as in 100000/month");
        }
        String words = tidy.toLowerCase(Locale.ROOT).replaceFirst("^[a-z]+$", "1$0");
        if (words.startsWith("p")) {
            return parseIso(tidy);
        } else if (!FORM.matcher(words).matches()) {
            throw notADuration(text);
        }
        return PART.matcher(words)
                .results()
                .map(part -> unit(part.group(2), text)
                        .multipliedBy(
                                new BigDecimal(part.group(1)).movePointRight(3).longValueExact())
                        .dividedBy(1000))
                .reduce(Duration.ZERO, Duration::plus);
    }

    private static Duration parseIso(String text) {
        try {
            Duration duration = Duration.parse(text);
            if (duration.isNegative() || duration.toDays() > Integer.MAX_VALUE) {
                throw notADuration(text);
            }
            return duration;
        } catch (DateTimeParseException e) {
            throw notADuration(text);
        }
    }

    private static Duration unit(String word, String text) {
        return switch (word) {
            case "ms", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(1);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            case "w", "week", "weeks" -> Duration.ofDays(7);
            case "mo", "month", "months", "y", "year", "years" ->
                throw new IllegalArgumentException(
                        Text.quote(text) + " has no fixed length; expected days, such as 30d or 365d");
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
                Text.quote(text) + " is not a duration; expected a number and ms, s, m, h or d, such as 15m");
    }
}
