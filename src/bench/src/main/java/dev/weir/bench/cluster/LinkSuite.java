package dev.weir.bench.cluster;

import static dev.weir.bench.measure.Metric.MEAN_LATENCY;
import static java.util.Objects.requireNonNull;

import dev.weir.bench.measure.Callers;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.TurnSuite;
import dev.weir.bench.subject.Weir;
import java.time.Duration;
import java.util.List;

/** The Java API on three members with a delay between them, which shows the waiting that loopback hides. */
public final class LinkSuite extends TurnSuite {
    private static final Duration EACH_WAY = Duration.ofNanos(500_000);
    private static final int WARMING_CALLERS = 24;

    private final Crowd crowd = Crowd.uniform(options.mode().size(10_000));
    private final Limits limits = Limits.of(options.mode());
    private final Cluster cluster = new Cluster(limits, () -> Weir.limiter(limits), EACH_WAY);
    private final Callers callers = new Callers();

    public LinkSuite(Options options) {
        super("link", options);
    }

    @Override
    protected List<Heat<Turn>> heats() {
        Nodes weirForm = warm(cluster.weirForm);
        Nodes peerForm = warm(cluster.peerForm);
        Nodes weirKey = warm(cluster.weirKey);
        Nodes peerKey = warm(cluster.peerKey);
        return List.of(new Heat<>(
                new Schedule(8_000, 7, 500),
                List.of(
                        pair("form", "Form POST", weirForm, peerForm, 300),
                        pair("form", "Form POST", weirForm, peerForm, 3_000).target(1 / 5.0),
                        pair("key", "One key", weirKey, peerKey, 300),
                        pair("key", "One key", weirKey, peerKey, 3_000).target(1))));
    }

    /** The rows' own load is too light to get the code compiled in good time. */
    private Nodes warm(Nodes nodes) {
        return nodes.warm(crowd.size())
                .after(gates -> callers.time(
                        gates, crowd, WARMING_CALLERS, options.mode().size(7_000)));
    }

    private Row<Turn> pair(String id, String work, Nodes weir, Nodes peer, int perSecond) {
        String title = "%s, mean latency, 0.5 ms each way, %d a second".formatted(work, perSecond);
        return row(id + "-" + perSecond, title, MEAN_LATENCY, side("Weir", weir, perSecond))
                .against(side("Bucket4j", peer, perSecond));
    }

    private Side<Turn> side(String label, Nodes nodes, int perSecond) {
        return Side.admitting(label, millis -> {
            Sample sample = callers.arrivals(nodes.gates(), crowd, perSecond, millis);
            if (requireNonNull(sample.latency()).p50Nanos() < 2 * EACH_WAY.toNanos()) {
                throw new IllegalStateException(label + " answered in less than a round trip, so it missed the link");
            }
            return sample;
        });
    }
}
