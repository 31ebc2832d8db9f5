package dev.weir.bench.process;

import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Schedule;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** The one JMH benchmark. It moves on to the next side of its heat before each iteration. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up methods.
public class TurnsBenchmark {
    /** Reading the clock costs about as much as a decision, so only one call in this many is timed alone. */
    private static final int TIMED_EVERY = 256;

    /** The first row of the heat. */
    @Param("")
    public String row;

    /** The user's arguments, one a line. */
    @Param("")
    public String arguments;

    private List<Work> works;
    private List<Gate> gates;
    private int turn;
    private Gate gate;
    private Crowd crowd;

    @Setup(Level.Trial)
    public void makeSides() {
        Jvm.prepareChild();
        Options options = Options.parse(arguments.lines().toList());
        works = Stream.of(new ApiSuite(options), new FilterSuite(options))
                .flatMap(suite -> suite.chosenHeats().stream())
                .filter(heat -> heat.rows().get(0).id().equals(row))
                .findFirst()
                .orElseThrow()
                .works();
        gates = works.stream().map(work -> work.gate().get()).toList();
    }

    @Setup(Level.Iteration)
    public void nextSide() {
        int side = Schedule.sideAt(turn++, works.size());
        gate = gates.get(side);
        crowd = works.get(side).crowd();
    }

    @Benchmark
    public void decide(Tally tally) {
        int client = crowd.next().applyAsInt(tally.random);
        boolean timed = tally.calls++ % TIMED_EVERY == 0;
        long start = timed ? System.nanoTime() : 0;
        tally.admitted += gate.admits(client) ? 1 : 0;
        if (timed) {
            tally.nanos.recordValue(System.nanoTime() - start);
        }
    }

    /** One thread's turn. JMH reports the public members, and clears the fields for each iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Tally {
        public long calls;
        public long admitted;

        private final Histogram nanos = new Histogram(2);
        private SplittableRandom random;

        @Setup(Level.Trial)
        public void seed(ThreadParams thread) {
            random = new SplittableRandom(thread.getThreadIndex());
        }

        @Setup(Level.Iteration)
        public void clear() {
            nanos.reset();
        }

        public long p50() {
            return nanos.getValueAtPercentile(50);
        }

        public long p99() {
            return nanos.getValueAtPercentile(99);
        }
    }
}
