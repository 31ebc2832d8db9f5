package dev.weir.bench.measure;

import java.util.ArrayList;
import java.util.List;

/**
 * Rows that are measured in the same way. A suite starts nothing until it runs, and what it starts ends with its JVM.
 *
 * @param <W> how the suite describes the work of one side
 */
public abstract class Suite<W> {
    private final String name;
    protected final Options options;

    protected Suite(String name, Options options) {
        this.name = name;
        this.options = options;
    }

    protected abstract List<Heat<W>> heats();

    /** Returns a sample for each turn after the warm-up, in the order of the heat's schedule. */
    protected abstract List<Sample> measure(Heat<W> heat);

    /** The options of the suite's own JVM. A suite that is measured in that JVM overrides this. */
    public List<String> jvmOptions() {
        return options.mode().jvmOptions("256m");
    }

    public final String name() {
        return name;
    }

    public final List<Row<W>> rows() {
        return heats().stream().flatMap(heat -> heat.rows().stream()).toList();
    }

    protected final Row<W> row(String id, String work, Metric metric, Side<W> weir) {
        return Row.of(name + "/" + id, work, metric, weir);
    }

    /** The heats as this run has them: only the chosen rows, on the mode's schedule. */
    public final List<Heat<W>> chosenHeats() {
        return heats().stream()
                .map(heat -> new Heat<>(
                        options.mode().shorten(heat.schedule()),
                        heat.rows().stream().filter(options::selects).toList()))
                .filter(heat -> !heat.rows().isEmpty())
                .toList();
    }

    public final List<Result> run() {
        List<Result> results = new ArrayList<>();
        for (Heat<W> heat : chosenHeats()) {
            Scores<W> scores = new Scores<>(heat, measure(heat));
            heat.rows().forEach(row -> results.add(scores.resultOf(row)));
        }
        return results;
    }
}
