package dev.weir.bench.http;

import static dev.weir.bench.measure.Metric.ADDED_CPU;
import static dev.weir.bench.measure.Metric.RATE;

import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Traffic;
import java.util.List;

/** One Jetty node with the in-process store. */
public final class HttpSuite extends ServerSuite {

    public HttpSuite(Options options) {
        super("http", options, 1, 32);
    }

    @Override
    protected List<Heat<Route>> heats() {
        Side<Route> dosFilter = Side.admitting("DoSFilter", new Route(App.DOS_FILTER, GET));
        Side<Route> slowProvider = Side.admitting("Weir", new Route(App.WEIR_SLOW_PROVIDER, POST));
        String slow = "HTTP, form POST, a provider that takes " + Node.SLOW_LOOK_UP.toMillis() + " ms";
        List<Row<Route>> rows = List.of(
                throughput("filter", "filter", GET).target(0.9),
                addedCpu("filter-cpu", "filter", GET).target(0.5),
                row("filter-peers", "HTTP, filter, against other filters", RATE, weir(GET))
                        .against(bucket4j(GET))
                        .against(dosFilter),
                throughput("annotation", "annotation", REST_GET).target(0.9),
                addedCpu("annotation-cpu", "annotation", REST_GET).target(0.5),
                refusal("refused-json", "JSON", GET).target(1),
                refusal("refused-html", "HTML", GET.fromBrowser()).target(1),
                row("refused-annotation", "HTTP, annotation, refusals in JSON", RATE, refusing(REST_GET))
                        .against(noLimiter(REST_GET)),
                throughput("form", "form POST", POST),
                row("slow-provider", slow, RATE, slowProvider)
                        .against(Side.admitting("no provider", weir(POST).work())),
                throughput(
                        "far-client",
                        "an API key over IPv6",
                        Traffic.get("/keys/items").fromIpv6().withApiKey()));
        return List.of(new Heat<>(new Schedule(40_000, 31, 100), rows));
    }

    private Row<Route> throughput(String id, String what, Traffic traffic) {
        return row(id, "HTTP, " + what + ", against no limiter", RATE, weir(traffic))
                .against(noLimiter(traffic));
    }

    private Row<Route> addedCpu(String id, String what, Traffic traffic) {
        return row(id, "HTTP, " + what + ", added CPU time a request", ADDED_CPU, weir(traffic))
                .against(bucket4j(traffic))
                .above(noLimiter(traffic));
    }

    private Row<Route> refusal(String id, String format, Traffic traffic) {
        return row(id, "HTTP, refusals in " + format + ", against an empty servlet", RATE, refusing(traffic))
                .against(noLimiter(traffic));
    }

    private static Side<Route> refusing(Traffic traffic) {
        return Side.refusing("Weir", new Route(App.WEIR, traffic));
    }

    private static Side<Route> noLimiter(Traffic traffic) {
        return Side.admitting("no limiter", new Route(App.NO_LIMITER, traffic));
    }
}
