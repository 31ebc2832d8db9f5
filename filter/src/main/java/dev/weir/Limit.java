package dev.weir;

import dev.weir.internal.text.Durations;
import dev.weir.internal.text.Numbers;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How much one client may spend: so many units in a window, in a period of the calendar, or at once.
 *
 * @param quota at least 1. At most a billion for each second of a smooth limit's window, 10<sup>15</sup> in a period of
 *     the calendar, and a million at once
 * @param window for a smooth limit, whole seconds from 1 second to 366 days. For the other kinds it is nominal: 1, 7 or
 *     30 days, and 1 second for a concurrent limit
 * @param kind how the quota comes back
 */
public record Limit(long quota, Duration window, Kind kind) {
    private static final long MAX_CALENDAR_QUOTA = 1_000_000_000_000_000L;
    private static final long MAX_CONCURRENT = 1_000_000;
    private static final String COUNT = "(-?\\d[\\d_.]{0,30}k?)";
    private static final Pattern RATE =
            Pattern.compile("(?i)" + COUNT + " ?(?:r|reqs?|requests?|calls?)? ?(?:/|\\bper\\b) ?([^/]+)");
    private static final Pattern AT_ONCE = Pattern.compile("(?i)" + COUNT + " ?concurrent(?:[ -]requests?)?");

    /** How a limit's quota comes back. Periods of the calendar are those of {@code ratelimit.time-zone}. */
    public enum Kind {
        /** A quiet client may spend the whole quota at once, then gains one unit every window / quota. */
        SMOOTH,
        /** All of it, at midnight. */
        CALENDAR_DAY,
        /** All of it, when Monday begins. */
        CALENDAR_WEEK,
        /** All of it, when a month begins. */
        MONTH,
        /** A request takes one place, and frees it when it ends. */
        CONCURRENT;

        /** Whether the quota is for a day, a week or a month of the calendar. */
        public boolean isCalendar() {
            return this != SMOOTH && this != CONCURRENT;
        }
    }

    /** @throws IllegalArgumentException if a number is out of range */
    public Limit {
        Objects.requireNonNull(kind, "kind");
        if (kind == Kind.SMOOTH) {
            Durations.checkWindow("the window", window);
            if (quota < 1 || quota > window.toNanos()) {
                throw new IllegalArgumentException("the quota must be from 1 to a billion a second, not " + quota);
            }
        } else {
            long most = kind.isCalendar() ? MAX_CALENDAR_QUOTA : MAX_CONCURRENT;
            if (quota < 1 || quota > most) {
                throw new IllegalArgumentException("the quota must be from 1 to " + most + ", not " + quota);
            } else if (!window.equals(nominalWindow(kind))) {
                throw new IllegalArgumentException("the window of a " + kind + " limit is "
                        + Durations.format(nominalWindow(kind)) + ", not " + Durations.format(window));
            }
        }
    }

    /** A limit that refills smoothly. */
    public Limit(long quota, Duration window) {
        this(quota, window, Kind.SMOOTH);
    }

    /** At most that many requests at once. */
    public static Limit concurrent(long requests) {
        return of(requests, Kind.CONCURRENT);
    }

    /** A quota for each day of the calendar. */
    public static Limit perCalendarDay(long quota) {
        return of(quota, Kind.CALENDAR_DAY);
    }

    /** A quota for each week of the calendar, from Monday. */
    public static Limit perCalendarWeek(long quota) {
        return of(quota, Kind.CALENDAR_WEEK);
    }

    /** A quota for each month of the calendar. */
    public static Limit perMonth(long quota) {
        return of(quota, Kind.MONTH);
    }

    /**
     * Reads a limit such as {@code 100/1m}, {@code 100/min}, {@code 5 per 10 seconds}, {@code 100000/month},
     * {@code 1000/calendar-day}, {@code 5000/calendar-week} or {@code 2 concurrent}.
     *
     * @throws IllegalArgumentException if the text is no limit
     */
    public static Limit parse(String text) {
        Matcher atOnce = AT_ONCE.matcher(Text.tidy(text));
        if (atOnce.matches()) {
            return concurrent(Numbers.parse(atOnce.group(1)));
        }
        return read(text, (quota, per) -> switch (per.toLowerCase(Locale.ROOT).replaceAll("^1 ?|[ _-]", "")) {
            case "month", "months", "mo", "calendarmonth" -> perMonth(quota);
            case "calendarweek" -> perCalendarWeek(quota);
            case "calendarday" -> perCalendarDay(quota);
            default -> new Limit(quota, Durations.parse(per));
        });
    }

    /** Splits a rate into its number and what follows the slash, and leaves it to the caller to check them. */
    static <T> T read(String text, BiFunction<Long, String, T> make) {
        Matcher matcher = RATE.matcher(Text.tidy(text));
        if (!matcher.matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a limit; expected a number and a window, such as 100/1m");
        }
        return make.apply(Numbers.parse(matcher.group(1)), matcher.group(2));
    }

    /** The form that {@link #parse} reads, such as {@code 100/1m}. */
    @Override
    public String toString() {
        return quota
                + switch (kind) {
                    case SMOOTH -> "/" + Durations.format(window);
                    case CALENDAR_DAY -> "/calendar-day";
                    case CALENDAR_WEEK -> "/calendar-week";
                    case MONTH -> "/month";
                    case CONCURRENT -> " concurrent";
                };
    }

    private static Limit of(long quota, Kind kind) {
        return new Limit(quota, nominalWindow(kind), kind);
    }

    private static Duration nominalWindow(Kind kind) {
        return switch (kind) {
            case CALENDAR_DAY -> Duration.ofDays(1);
            case CALENDAR_WEEK -> Duration.ofDays(7);
            case MONTH -> Duration.ofDays(30);
            case SMOOTH, CONCURRENT -> Duration.ofSeconds(1);
        };
    }
}
