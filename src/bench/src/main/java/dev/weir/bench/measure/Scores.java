package dev.weir.bench.measure;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.measure.Result.Figures;
import dev.weir.bench.measure.Sample.Latency;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Turns the samples of a heat into the results of its rows. */
final class Scores<W> {
    /** Room for the few units that refill while a flood is being refused. */
    private static final double SHARE_TOLERANCE = 0.002;

    private final Heat<W> heat;
    private final List<Sample> turns;

    /** Fails unless every side admitted the share that its load calls for. */
    Scores(Heat<W> heat, List<Sample> turns) {
        this.heat = heat;
        this.turns = turns;
        heat.rows().forEach(row -> row.sides().forEach(side -> requireShare(row, side)));
    }

    private void requireShare(Row<W> row, Side<W> side) {
        for (Sample sample : samplesOf(side)) {
            if (!(Math.abs(sample.admitted() - side.admits()) <= SHARE_TOLERANCE)) {
                throw new IllegalStateException("%s: %s admitted %.2f%% and not %.0f%%, so the sides did different work"
                        .formatted(row.id(), side.label(), 100 * sample.admitted(), 100 * side.admits()));
            }
        }
    }

    Result resultOf(Row<W> row) {
        Comparator<Side<W>> ascending = Comparator.comparingDouble(side -> median(perRound(row, side)));
        List<Side<W>> bestFirst = row.others().stream()
                .sorted(row.metric().moreIsBetter() ? ascending.reversed() : ascending)
                .toList();
        Spread value = bestFirst.isEmpty()
                ? Spread.of(Arrays.stream(perRound(row, row.weir())))
                : ratio(row, bestFirst.get(0));
        List<Figures> others =
                bestFirst.stream().map(side -> figures(row, side)).toList();
        return new Result(row.id(), row.work(), row.metric(), value, row.target(), figures(row, row.weir()), others);
    }

    /** Round by round, except that added time is a small difference, which in a single round may be near zero. */
    private Spread ratio(Row<W> row, Side<W> other) {
        double[] ours = perRound(row, row.weir());
        double[] theirs = perRound(row, other);
        if (row.metric() == Metric.ADDED_CPU) {
            Arrays.fill(theirs, Math.max(1, median(theirs)));
        }
        return Spread.of(IntStream.range(0, ours.length).mapToDouble(round -> ours[round] / theirs[round]));
    }

    private double[] perRound(Row<W> row, Side<W> side) {
        List<Sample> samples = samplesOf(side);
        return IntStream.range(0, samples.size())
                .mapToDouble(round -> switch (row.metric()) {
                    case RATE, BYTES, REQUESTS, MILLIS -> samples.get(round).figure();
                    case CEILING -> 1e9 / cpuNanos(side, round);
                    case MEAN_LATENCY ->
                        requireNonNull(samples.get(round).latency()).meanNanos();
                    case TIME -> 1e9 / samples.get(round).figure();
                    case ADDED_CPU -> cpuNanos(side, round) - cpuNanos(requireNonNull(row.baseline()), round);
                })
                .toArray();
    }

    private double cpuNanos(Side<W> side, int round) {
        return requireNonNull(samplesOf(side).get(round).cpuNanos());
    }

    private Figures figures(Row<W> row, Side<W> side) {
        List<Sample> samples = samplesOf(side);
        List<Latency> latencies =
                samples.stream().map(Sample::latency).filter(Objects::nonNull).toList();
        Latency latency = latencies.isEmpty()
                ? null
                : new Latency(
                        median(latencies, Latency::meanNanos),
                        median(latencies, Latency::p50Nanos),
                        median(latencies, Latency::p99Nanos));
        return new Figures(side.label(), median(perRound(row, side)), median(samples, Sample::admitted), latency);
    }

    private List<Sample> samplesOf(Side<W> side) {
        List<Side<W>> sides = heat.sides();
        int first = heat.schedule().warmUpTurns(sides.size());
        return IntStream.range(0, turns.size())
                .filter(turn ->
                        sides.get(Schedule.sideAt(first + turn, sides.size())).equals(side))
                .mapToObj(turns::get)
                .toList();
    }

    private static <T> double median(List<T> items, ToDoubleFunction<T> figure) {
        return Spread.of(items.stream().mapToDouble(figure)).median();
    }

    private static double median(double[] values) {
        return Spread.of(Arrays.stream(values)).median();
    }
}
