package dev.weir.bench.measure;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the report: Weir's side against the best of the others. With no others, the figure stands by itself.
 *
 * @param target the least ratio where more is better, else the greatest
 * @param baseline what {@link Metric#ADDED_CPU} subtracts from both sides
 */
public record Row<W>(
        String id,
        String work,
        Metric metric,
        Side<W> weir,
        List<Side<W>> others,
        @Nullable Side<W> baseline,
        @Nullable Double target) {

    public static <W> Row<W> of(String id, String work, Metric metric, Side<W> weir) {
        return new Row<>(id, work, metric, weir, List.of(), null, null);
    }

    public Row<W> against(Side<W> other) {
        return new Row<>(id, work, metric, weir, Jvm.concat(others, List.of(other)), baseline, target);
    }

    public Row<W> above(Side<W> side) {
        return new Row<>(id, work, metric, weir, others, side, target);
    }

    public Row<W> target(double ratio) {
        return new Row<>(id, work, metric, weir, others, baseline, ratio);
    }

    Stream<Side<W>> sides() {
        return Stream.concat(Stream.of(baseline, weir).filter(Objects::nonNull), others.stream());
    }
}
