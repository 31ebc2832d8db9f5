package dev.weir.bench.measure;

import java.util.List;

/** A suite that is measured in its own JVM, where each side knows how to take its turn. */
public abstract class TurnSuite extends Suite<TurnSuite.Turn> {
    /** One side's work. */
    @FunctionalInterface
    public interface Turn {
        Sample take(int millis);
    }

    protected TurnSuite(String name, Options options) {
        super(name, options);
    }

    @Override
    public List<String> jvmOptions() {
        return options.measuredJvm("2g");
    }

    @Override
    protected final List<Sample> measure(Heat<Turn> heat) {
        return heat.schedule()
                .play(heat.works(), turn -> turn.take(heat.schedule().turnMillis()));
    }
}
