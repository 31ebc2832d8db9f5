package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10r/s                     | 10/1s
            100 req/min               | 100/1m
            100 Requests per Minute   | 100/1m
            5 per 10 seconds          | 5/10s
            1_000/h                   | 1000/1h
            10k/day                   | 10000/1d
            1.5K/h                    | 1500/1h
            5/PT1M                    | 5/1m
            5/1h30m                   | 5/90m
            5/1H 30M                  | 5/90m
            5/1.5m                    | 5/90s
            100000/month              | 100000/month
            100k per 1 Calendar Month | 100000/month
            1000/calendar-day         | 1000/calendar-day
            1000 / calendar week      | 1000/calendar-week
            1000/week                 | 1000/7d
            1000000000000000/month    | 1000000000000000/month
            2 Concurrent              | 2 concurrent
            """)
    void readsWhatPeopleTypeAndWhatItWrites(String typed, String written) {
        assertThat(Limit.parse(typed)).hasToString(written).isEqualTo(Limit.parse(written));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100000/1M              | For minutes, write 1m. For a month
            100/M                  | minutes or months
            1.000/h                | not a whole number
            5/1.000s               | not a duration
            5/1.5s                 | whole seconds
            5/2 months             | such as 30d
            5/11month              | such as 30d
            0 concurrent           | from 1 to 1000000
            1000000000000001/month | from 1 to 1000000000000000
            5/1m 20/1h             | not a limit
            """)
    void saysWhatIsWrong(String typed, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Limit.parse(typed))
                .withMessageContaining(message);
    }

    @Test
    void aCalendarLimitHasItsNominalWindowAndNoOther() {
        assertThat(Limit.perMonth(5)).isEqualTo(new Limit(5, Duration.ofDays(30), Limit.Kind.MONTH));
        assertThat(Limit.perCalendarDay(5)).isNotEqualTo(new Limit(5, Duration.ofDays(1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Limit(5, Duration.ofDays(60), Limit.Kind.MONTH))
                .withMessageContaining("30d");
    }
}
