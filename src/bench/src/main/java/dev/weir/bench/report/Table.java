package dev.weir.bench.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.weir.bench.measure.Mode;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Result;
import dev.weir.bench.measure.Result.Figures;
import dev.weir.bench.measure.Sample.Latency;
import dev.weir.bench.measure.Spread;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            More is better for rates, and less for times and bytes, so a latency of 0.2× is five times as quick.
            Latencies on the link are those of an open loop, from when each request was due. The others are those of a
            closed loop, and in the process they include one reading of the clock. Bucket4j reaches Hazelcast through
            this harness's own entry processor on `bucket4j-core`'s extension points, in place of its
            `bucket4j-hazelcast` module. With `delaying`, it holds back up to 100 requests of a client, for up to a minute.
            """;

    private Table() {}

    /** The rows that have a target come first, and then the others of each suite. */
    public static String of(List<Result> results, Options options) {
        boolean smoke = options.mode() == Mode.SMOKE;
        Map<String, String> sections = results.stream()
                .sorted(Comparator.comparing(result -> result.target() == null))
                .collect(groupingBy(
                        Table::heading, LinkedHashMap::new, mapping(result -> line(result, smoke), joining())));
        return sections.entrySet().stream()
                        .map(section -> "## " + section.getKey() + "\n\n" + HEAD + section.getValue())
                        .collect(joining("\n"))
                + NOTES.formatted(
                        ("src/bench/run " + String.join(" ", options.arguments())).strip(),
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.version(),
                        smoke ? " **A smoke run: its figures mean nothing.**" : "");
    }

    private static String heading(Result result) {
        String id = result.id();
        return result.target() == null ? "Other rows: " + id.substring(0, id.indexOf('/')) : "Targets";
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
