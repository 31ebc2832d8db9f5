package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttendanceTest {
    private long nanos;
    private int size = 3;

    @ParameterizedTest
    @CsvSource({
        "leave, false",
        "leave leave, false",
        "leave promote, true",
        "promote leave, true",
        "leave promote promote join, false",
        "leave join promote, false",
        "leave leave promote join, true",
        "leave later leave promote join, false",
        "leave promote later join later leave, false",
        "join leave promote, true"
    })
    void aDepartureWithPromotionsIsALossUntilSomebodyJoins(String events, boolean lost) {
        Attendance attendance = new Attendance(() -> nanos);
        attendance.follow(() -> size);

        for (String event : events.split(" ", -1)) {
            switch (event) {
                case "join" -> attendance.grew(++size);
                case "leave" -> {
                    size--;
                    attendance.left();
                }
                case "promote" -> attendance.promoted();
                default -> nanos += TimeUnit.MINUTES.toNanos(1);
            }
        }

        assertThat(attendance.hasLostPeers()).isEqualTo(lost);
    }
}
