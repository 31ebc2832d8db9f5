package dev.weir.bench;

import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Result;
import dev.weir.bench.measure.Row;
import dev.weir.bench.report.Chart;
import dev.weir.bench.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The command line. Exits with 1 when a suite fails, and with 2 on a wrong argument. A missed target is no failure. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Options options;
        try {
            options = Options.parse(List.of(arguments));
            options.requireMatches(allRows(options));
        } catch (IllegalArgumentException wrong) {
            System.err.println(wrong.getMessage() + "\n\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        if (options.help()) {
            System.out.println(Options.USAGE);
            allRows(options).forEach(row -> System.out.printf("  %-40s %s%n", row.id(), row.work()));
        } else if (!run(options)) {
            System.exit(1);
        }
    }

    private static List<Row<?>> allRows(Options options) {
        return SuiteProcess.suites(options).stream()
                .<Row<?>>flatMap(suite -> suite.rows().stream())
                .toList();
    }

    private static boolean run(Options options) throws Exception {
        Files.createDirectories(options.out());
        List<Result> results = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        for (var suite : SuiteProcess.suites(options)) {
            if (suite.rows().stream().anyMatch(options::selects)) {
                Instant start = Instant.now();
                System.err.println("Measuring " + suite.name());
                Optional<List<Result>> measured = SuiteProcess.run(suite, options);
                measured.ifPresent(results::addAll);
                if (measured.isEmpty()) {
                    failed.add(suite.name());
                }
                System.err.printf(
                        "Suite %s %s %d s%n",
                        suite.name(),
                        measured.isPresent() ? "took" : "FAILED after",
                        Duration.between(start, Instant.now()).toSeconds());
            }
        }
        report(results, options);
        for (String suite : failed) {
            System.err.println("Suite " + suite + " FAILED:\n" + Files.readString(Jvm.log(suite, options)));
        }
        return failed.isEmpty();
    }

    private static void report(List<Result> results, Options options) throws IOException {
        String table = Table.of(results, options);
        System.out.println(table);
        Path markdown = Files.writeString(options.out().resolve("results.md"), table);
        Path chart = Files.writeString(options.out().resolve("results.svg"), Chart.of(results));
        System.err.println("Wrote " + markdown + " and " + chart);
    }
}
