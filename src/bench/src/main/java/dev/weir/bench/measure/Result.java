package dev.weir.bench.measure;

import dev.weir.bench.measure.Sample.Latency;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A measured row.
 *
 * @param value the ratio to the first of {@code others}, which is the best of them; with none, Weir's own figure
 */
public record Result(
        String id,
        String work,
        Metric metric,
        Spread value,
        @Nullable Double target,
        Figures weir,
        List<Figures> others)
        implements Serializable {

    /** One side's medians over the rounds. */
    public record Figures(
            String label,
            double figure,
            double admitted,
            @Nullable Latency latency) implements Serializable {}

    public boolean missed() {
        return target != null && !(metric.moreIsBetter() ? value.median() >= target : value.median() <= target);
    }
}
