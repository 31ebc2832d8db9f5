package dev.weir.bench.http;

import static dev.weir.bench.measure.Metric.RATE;

import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Traffic;
import java.util.List;

/** Two Jetty nodes in separate JVMs, each with a Hazelcast member for Weir and one for Bucket4j. */
public final class NodesSuite extends ServerSuite {

    public NodesSuite(Options options) {
        super("nodes", options, 2, 96);
    }

    @Override
    protected List<Heat<Route>> heats() {
        return List.of(new Heat<>(
                new Schedule(60_000, 9, 400),
                List.of(
                        pair("form-filter", "form POST, filter", POST).target(3),
                        pair("form-annotation", "form POST, annotation", REST_POST),
                        pair("key-filter", "one rule, filter", GET).target(1.5),
                        confirmAfter().target(0.85))));
    }

    private Row<Route> confirmAfter() {
        int clients = options.mode().size(50_000);
        Route later = new Route(App.WEIR, Traffic.get("/later/items"), clients, false);
        return row("confirm", "HTTP, 2 nodes, `confirm = after`, 50,000 clients", RATE, Side.admitting("Weir", later))
                .against(Side.admitting("the in-process store", new Route(App.WEIR_ALONE, GET, clients, false)));
    }

    private Row<Route> pair(String id, String what, Traffic traffic) {
        return row(id, "HTTP, 2 nodes, " + what, RATE, weir(traffic)).against(bucket4j(traffic));
    }
}
