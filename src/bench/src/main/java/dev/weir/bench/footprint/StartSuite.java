package dev.weir.bench.footprint;

import static dev.weir.bench.measure.Metric.MILLIS;

import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Suite;
import dev.weir.kit.Child;
import java.util.List;

/** The time to a first decision, each in a new JVM. */
public final class StartSuite extends Suite<FirstDecision> {

    public StartSuite(Options options) {
        super("start", options);
    }

    @Override
    protected List<Heat<FirstDecision>> heats() {
        return List.of(new Heat<>(
                Schedule.ofRounds(3),
                List.of(
                        start("process", "in the process", FirstDecision.WEIR, FirstDecision.BUCKET4J),
                        start(
                                "member",
                                "with a Hazelcast member",
                                FirstDecision.WEIR_MEMBER,
                                FirstDecision.BUCKET4J_MEMBER))));
    }

    private Row<FirstDecision> start(String id, String where, FirstDecision weir, FirstDecision peer) {
        return row(id, "Start-up to a first decision, " + where, MILLIS, Side.admitting("Weir", weir))
                .against(Side.admitting("Bucket4j", peer));
    }

    @Override
    protected List<Sample> measure(Heat<FirstDecision> heat) {
        return heat.schedule().play(heat.works(), this::time);
    }

    private Sample time(FirstDecision side) {
        List<String> jvmOptions = options.measuredJvm("256m");
        try (Child jvm = Jvm.start("first", options, jvmOptions, FirstDecision.class, List.of(side.name()))) {
            // Looking at its log meanwhile would take processor time from it.
            jvm.process().onExit().join();
            long nanos = Long.parseLong(jvm.awaitLine("Decided (\\d+)"));
            return new Sample(nanos / 1e6, Boolean.parseBoolean(jvm.awaitLine("Decided \\d+ (\\w+)")) ? 1 : 0);
        }
    }
}
