package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Standard                             | standard
            ' STRICT '                           | strict
            custom 100/10s                       | custom 100/10s
            custom 600 / minute                  | custom 600/1m
            Custom  1 per day,  cap 1000/min     | custom 1/1d cap 1000/1m
            custom 1000/60m cap 10000/60s        | custom 1000/1h cap 10000/1m
            """)
    void readsWhatPeopleTypeAndWhatItWrites(String typed, String written) {
        FormSettings settings = FormSettings.parse(typed);

        assertThat(settings).hasToString(written).isEqualTo(FormSettings.parse(written));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lenient                     | expected standard, relaxed, strict
            custom 101/10s              | at most 100/10s
            custom 601/1m               | at most 600/1m
            custom 1001/1d              | from 1 to 1,000
            custom 0/1d                 | from 1 to 1,000
            custom 5/2m                 | one of 10s, 1m, 10m, 1h, 1d
            custom 5/1m cap 10001/1m    | from 1 to 10,000
            custom 5/1m cap 0/1m        | from 1 to 10,000
            custom 5/1m cap 10/1h       | counted per minute
            """)
    void saysWhatIsAllowed(String typed, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FormSettings.parse(typed))
                .withMessageContaining(message);
    }
}
