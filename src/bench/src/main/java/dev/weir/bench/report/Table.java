package dev.weir.bench.report;

import static java.util.stream.Collectors.joining;

import dev.weir.bench.measure.Mode;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Result;
import dev.weir.bench.measure.Result.Figures;
import dev.weir.bench.measure.Sample.Latency;
import dev.weir.bench.measure.Spread;
import java.util.List;
import java.util.stream.Stream;

/** The results as Markdown, with what a reader needs to interpret them. */
public final class Table {
    private static final String HEAD = """
            | Row | Work | Ratio (quartiles) | Target | Weir | p50 / p99 | Against | p50 / p99 | Admitted |
            |---|---|---|---|---|---|---|---|---|
            """;

    private static final String NOTES = """

            `%s` on %d cores, %s %s, Java %s.%s

            A ratio is Weir's figure over that of the first side under "Against": the median of interleaved rounds.
            More is better for rates, and less for times and bytes. Latencies are those of a closed loop, and in the
            process they include one reading of the clock. Bucket4j reaches Hazelcast through this harness's own
            entry processor on `bucket4j-core`'s extension points, in place of its `bucket4j-hazelcast` module.
            """;

    private Table() {}

    public static String of(List<Result> results, Options options) {
        boolean smoke = options.mode() == Mode.SMOKE;
        return HEAD
                + results.stream().map(result -> line(result, smoke)).collect(joining())
                + NOTES.formatted(
                        ("src/bench/run " + String.join(" ", options.arguments())).strip(),
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.version(),
                        smoke ? " **A smoke run: its figures mean nothing.**" : "");
    }

    private static String line(Result result, boolean smoke) {
        Spread value = result.value();
        String verdict = smoke || result.target() == null ? "" : result.missed() ? " **missed**" : " met";
        return Stream.of(
                        "`" + result.id() + "`",
                        result.work(),
                        "**%s** (%s to %s)"
                                .formatted(
                                        Numbers.value(result, value.median()),
                                        Numbers.plain(value.low()),
                                        Numbers.plain(value.high())),
                        Numbers.target(result) + verdict,
                        Numbers.figure(result.metric(), result.weir().figure()),
                        latency(result.weir()),
                        result.others().stream()
                                .map(other -> other.label() + ": " + Numbers.figure(result.metric(), other.figure()))
                                .collect(joining("; ")),
                        result.others().stream().limit(1).map(Table::latency).collect(joining()),
                        Stream.concat(Stream.of(result.weir()), result.others().stream())
                                .map(side -> Math.round(100 * side.admitted()) + "%")
                                .distinct()
                                .collect(joining(" / ")))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static String latency(Figures side) {
        Latency latency = side.latency();
        return latency == null ? "" : Numbers.nanos(latency.p50Nanos()) + " / " + Numbers.nanos(latency.p99Nanos());
    }
}
