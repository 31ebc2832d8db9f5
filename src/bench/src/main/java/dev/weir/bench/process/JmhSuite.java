package dev.weir.bench.process;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Sample.Latency;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Suite;
import java.util.List;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A suite that gives each heat a JMH fork, in which each iteration is one side's turn. */
abstract class JmhSuite extends Suite<Work> {

    JmhSuite(String name, Options options) {
        super(name, options);
    }

    @Override
    protected final List<Sample> measure(Heat<Work> heat) {
        Schedule schedule = heat.schedule();
        int sides = heat.sides().size();
        int threads = heat.works().get(0).threads();
        TimeValue turn = TimeValue.milliseconds(schedule.turnMillis());
        var jmh = new OptionsBuilder()
                .include(TurnsBenchmark.class.getName())
                .param("row", heat.rows().get(0).id())
                .param("arguments", String.join("\n", options.arguments()))
                .forks(1)
                .jvmArgs(options.measuredJvm("2g").toArray(String[]::new))
                .threads(threads)
                .warmupIterations(schedule.warmUpTurns(sides))
                .warmupTime(turn)
                .measurementIterations(schedule.rounds() * sides)
                .measurementTime(turn)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        try {
            return new Runner(jmh)
                    .runSingle().getAggregatedResult().getIterationResults().stream()
                            .map(iteration -> sample(iteration, threads))
                            .toList();
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }

    /** JMH adds up the threads' counters, so percentiles become the mean over the threads. */
    private static Sample sample(IterationResult iteration, int threads) {
        return new Sample(
                iteration.getPrimaryResult().getScore(),
                counter(iteration, "admitted") / counter(iteration, "calls"),
                new Latency(
                        threads * 1e9 / iteration.getPrimaryResult().getScore(),
                        counter(iteration, "p50") / threads,
                        counter(iteration, "p99") / threads),
                null);
    }

    private static double counter(IterationResult iteration, String name) {
        return requireNonNull(iteration.getSecondaryResults().get(name)).getScore();
    }
}
