package dev.weir.bench.measure;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What the user asked for. {@code arguments} is the command line as typed, to hand on to other JVMs. */
public record Options(
        List<String> arguments, List<String> filters, Mode mode, List<String> extraJvmOptions, Path out, boolean help) {

    public static final String USAGE = """
            Usage: src/bench/run [FILTER...] [OPTION...]

              FILTER        a suite (cluster), a row (cluster/form-96) or the start of one (cluster/form)
              --quick       a third of the warm-up and of the rounds
              --smoke       tiny sizes and no warm-up: shows that the harness works, and nothing about speed
              --jvm OPTION  for every measured JVM; repeatable. To profile:
                            --jvm -XX:StartFlightRecording=settings=profile,filename=src/bench/target
              --out DIR     where results.md and results.svg go (src/bench/target)
              --no-build    use the last build
              --help        list the rows

            Paths are relative to the repository's root.
            """;

    public static Options parse(List<String> arguments) {
        List<String> filters = new ArrayList<>();
        List<String> jvm = new ArrayList<>();
        Mode mode = Mode.FULL;
        Path out = Path.of("src/bench/target");
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            switch (argument) {
                case "--quick" -> mode = Mode.QUICK;
                case "--smoke" -> mode = Mode.SMOKE;
                case "--jvm" -> jvm.add(valueOf(argument, rest));
                case "--out" -> out = Path.of(valueOf(argument, rest));
                case "--no-build", "--help" -> {}
                default -> filters.add(argument);
            }
        }
        return new Options(arguments, filters, mode, jvm, out, arguments.contains("--help"));
    }

    private static String valueOf(String option, Iterator<String> rest) {
        if (!rest.hasNext()) {
            throw new IllegalArgumentException(option + " needs a value.");
        }
        return rest.next();
    }

    /** Rejects a filter that selects none of {@code rows}. */
    public void requireMatches(List<Row<?>> rows) {
        for (String filter : filters) {
            if (rows.stream().noneMatch(row -> matches(filter, row))) {
                throw new IllegalArgumentException("'" + filter + "' is no option, suite or row.");
            }
        }
    }

    public boolean selects(Row<?> row) {
        return filters.isEmpty() || filters.stream().anyMatch(filter -> matches(filter, row));
    }

    /** Whole words only, so that {@code form-3} does not select {@code form-384}. */
    private static boolean matches(String filter, Row<?> row) {
        return (row.id() + "-").replace('/', '-').startsWith(filter.replace('/', '-') + "-");
    }

    /** The options of a measured JVM whose heap has the given size, such as {@code 2g}. */
    public List<String> measuredJvm(String heap) {
        // Without this option, a full collection leaves some garbage in place, which would be weighed as live.
        return Jvm.concat(mode.jvmOptions(heap), Jvm.concat(List.of("-XX:MarkSweepDeadRatio=0"), extraJvmOptions));
    }
}
