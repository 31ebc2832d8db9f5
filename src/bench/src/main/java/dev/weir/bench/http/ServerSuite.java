package dev.weir.bench.http;

import static java.util.stream.Collectors.joining;

import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Jvm;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Sample;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Suite;
import dev.weir.bench.measure.Traffic;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A suite whose JVM makes the load for nodes in other JVMs. */
abstract class ServerSuite extends Suite<Route> {
    static final Traffic GET = Traffic.get("/api/items");
    static final Traffic POST = Traffic.post("/f/" + Limits.FORM);
    static final Traffic REST_GET = Traffic.get("/rest/items");
    static final Traffic REST_POST = Traffic.post("/rest/forms/" + Limits.FORM);

    private final int nodes;
    private final int connections;

    ServerSuite(String name, Options options, int nodes, int connections) {
        super(name, options);
        this.nodes = nodes;
        this.connections = connections;
    }

    static Side<Route> weir(Traffic traffic) {
        return Side.admitting("Weir", new Route(App.WEIR, traffic));
    }

    static Side<Route> bucket4j(Traffic traffic) {
        return Side.admitting("Bucket4j filter", new Route(App.BUCKET4J, traffic));
    }

    @Override
    protected final List<Sample> measure(Heat<Route> heat) {
        List<Child> jvms = new ArrayList<>();
        try {
            return play(heat, new Load(startNodes(heat, jvms), connections));
        } finally {
            for (Child jvm : jvms) {
                // A JVM that is asked to stop writes its profile first.
                jvm.stop();
                jvm.log().lines().filter(line -> !line.startsWith("Serving")).forEach(System.err::println);
            }
        }
    }

    private List<Sample> play(Heat<Route> heat, Load load) {
        List<Supplier<byte[]>> requests = new ArrayList<>();
        for (Side<Route> side : heat.sides()) {
            requests.add(prepare(side, load, Crowd.FLOODER - requests.size()));
        }
        heat.rows().forEach(row -> requireSameHeaders(row, load));
        return heat.schedule()
                .play(requests, side -> load.time(side, heat.schedule().turnMillis()));
    }

    /** Proves the side's limit on a client of its own, who then is the flood if the side is one of refusals. */
    private Supplier<byte[]> prepare(Side<Route> side, Load load, int flooder) {
        Route route = side.work();
        if (route.app().limits()) {
            Gate gate = client -> load.ask(route.request(client)).admitted();
            long quota = Limits.of(options.mode()).perClient().quota();
            gate.exhaust(flooder, quota, route.exact() ? quota : nodes * quota);
        }
        IntStream clients = side.admits() == 0 ? IntStream.of(flooder) : IntStream.range(0, route.clients());
        List<byte[]> requests = clients.mapToObj(route::request).toList();
        if (side.admits() > 0) {
            // Every client has its buckets before the first turn, since Bucket4j needs a second round trip to make one.
            load.sendAll(requests.subList(0, options.mode().size(requests.size())));
        }
        SplittableRandom random = new SplittableRandom(flooder);
        return () -> requests.get(random.nextInt(requests.size()));
    }

    private static void requireSameHeaders(Row<Route> row, Load load) {
        for (Side<Route> other : row.others()) {
            if (other.work().app() == App.BUCKET4J) {
                List<String> ours = load.ask(row.weir().work().request(0)).headerNames();
                List<String> theirs = load.ask(other.work().request(0)).headerNames();
                if (!ours.equals(theirs)) {
                    throw new IllegalStateException(row.id() + ": Weir sends " + ours + " but Bucket4j " + theirs);
                }
            }
        }
    }

    /** Starts them one after the other, so that each joins the cluster of the first, and returns their HTTP ports. */
    private List<Integer> startNodes(Heat<Route> heat, List<Child> jvms) {
        String apps = heat.works().stream()
                .map(route -> route.app().name())
                .distinct()
                .collect(joining(","));
        List<String> memberPorts = Ports.free(nodes == 1 ? 0 : 2 * nodes).stream()
                .map(String::valueOf)
                .toList();
        List<Integer> ports = new ArrayList<>();
        for (int index = 0; index < nodes; index++) {
            List<String> arguments = Jvm.concat(List.of(options.mode().name(), apps, "" + index), memberPorts);
            Child jvm = Jvm.start(name() + "-" + index, options, options.measuredJvm("1g"), Node.class, arguments);
            jvms.add(jvm);
            ports.add(Integer.valueOf(jvm.awaitLine("^Serving (\\d+)")));
        }
        return ports;
    }
}
