package dev.weir.internal.decide;

import dev.weir.Limit;
import dev.weir.internal.store.Meter;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;

/** The wall clock, and the time zone in which periods begin. */
public record Calendar(InstantSource clock, ZoneId zone) {
    /** The epoch second at which a period begins: the present one, or with 1 the next. */
    long start(Limit.Kind kind, long epochSecond, int periodsAhead) {
        LocalDate today = LocalDate.ofInstant(Instant.ofEpochSecond(epochSecond), zone);
        LocalDate first = switch (kind) {
            case MONTH -> today.withDayOfMonth(1).plusMonths(periodsAhead);
            case CALENDAR_WEEK -> today.with(DayOfWeek.MONDAY).plusWeeks(periodsAhead);
            default -> today.plusDays(periodsAhead);
        };
        return first.atStartOfDay(zone).toEpochSecond();
    }

    long nanosUntilEndOf(Meter period) {
        return Math.max(
                Duration.between(clock.instant(), Instant.ofEpochSecond(period.endEpochSecond()))
                        .toNanos(),
                1);
    }
}
