package dev.weir.jaxrs.internal.pacing;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;

/** The three forms of a date that RFC 9110 has a recipient accept. */
final class HttpDates {
    private static final DateTimeFormatter ASCTIME = DateTimeFormatter.ofPattern(
                    "EEE MMM ppd HH:mm:ss uuuu", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private HttpDates() {}

    static Optional<Instant> parse(String text, Instant now) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        int comma = text.indexOf(',');
        DateTimeFormatter form = comma < 0 ? ASCTIME : comma > 3 ? rfc850(now) : DateTimeFormatter.RFC_1123_DATE_TIME;
        try {
            return Optional.of(form.parse(text, Instant::from));
        } catch (DateTimeParseException malformed) {
            return Optional.empty();
        }
    }

    /** Its year has two digits, and lies at most 50 years ahead. */
    private static DateTimeFormatter rfc850(Instant now) {
        return new DateTimeFormatterBuilder()
                .appendPattern("EEEE, dd-MMM-")
                .appendValueReduced(
                        ChronoField.YEAR, 2, 2, now.atZone(ZoneOffset.UTC).getYear() - 49)
                .appendPattern(" HH:mm:ss 'GMT'")
                .toFormatter(Locale.ENGLISH)
                .withZone(ZoneOffset.UTC);
    }
}
