package dev.weir.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScoresTest {

    /** One round of warm-up, so that the measured rounds start backwards. Each side always gives the same sample. */
    private static Result score(Row<Sample> row) {
        Heat<Sample> heat = new Heat<>(new Schedule(1, 3, 1), List.of(row));
        return new Scores<>(heat, heat.schedule().play(heat.works(), sample -> sample)).resultOf(row);
    }

    private static Side<Sample> side(String label, double perSecond, double admitted, double cpuNanos) {
        return Side.admitting(label, new Sample(perSecond, admitted, null, cpuNanos));
    }

    private static Row<Sample> againstTwoPeers(Metric metric) {
        return Row.of("row", "work", metric, side("Weir", 600, 1, 1_100))
                .against(side("slow", 100, 1, 1_900))
                .against(side("fast", 200, 1, 1_400));
    }

    @Test
    void aRateIsComparedWithTheFastestPeer() {
        Result result = score(againstTwoPeers(Metric.RATE).target(4));

        assertThat(result.value()).isEqualTo(new Spread(3, 3, 3));
        assertThat(result.others()).extracting(Result.Figures::label).containsExactly("fast", "slow");
        assertThat(result.missed()).isTrue();
    }

    @Test
    void addedTimeIsCountedFromTheBaseline() {
        Result result = score(againstTwoPeers(Metric.ADDED_CPU)
                .above(side("none", 700, 1, 1_000))
                .target(0.5));

        assertThat(result.value().median()).isEqualTo(0.25);
        assertThat(result.missed()).isFalse();
    }

    @Test
    void aSideThatAdmitsAnotherShareFailsTheRun() {
        Row<Sample> row = againstTwoPeers(Metric.RATE).against(side("leaky", 900, 0.99, 0));

        assertThatIllegalStateException().isThrownBy(() -> score(row)).withMessageContaining("leaky admitted 99");
    }
}
