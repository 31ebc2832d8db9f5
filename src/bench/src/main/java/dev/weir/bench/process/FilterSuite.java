package dev.weir.bench.process;

import static dev.weir.bench.measure.Metric.TIME;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiterBuilder;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Heat;
import dev.weir.bench.measure.Limits;
import dev.weir.bench.measure.Options;
import dev.weir.bench.measure.Row;
import dev.weir.bench.measure.Schedule;
import dev.weir.bench.measure.Side;
import dev.weir.bench.measure.Traffic;
import dev.weir.bench.peer.Bucket4jFilter;
import dev.weir.bench.peer.CaffeineStore;
import dev.weir.bench.subject.Weir;
import jakarta.servlet.Filter;
import jakarta.ws.rs.GET;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The filter called with requests held in memory, where a difference of 100 ns shows that a server's own work would
 * hide. Most rows change one thing about a plain request: a GET from an IPv4 address, under one rule.
 */
public final class FilterSuite extends JmhSuite {
    private static final Crowd CROWD = Crowd.uniform(100_000);
    private static final Traffic GET = Traffic.get("/api/items");
    private static final String RULE = "ratelimit.rule." + Weir.RULE + ".";
    private static final UnaryOperator<RateLimiterBuilder> AS_IS = UnaryOperator.identity();

    private final Limits limits;
    private final Side<Work> plain;

    public FilterSuite(Options options) {
        super("filter", options);
        limits = Limits.of(options.mode());
        plain = limiting("plain request", GET, weir(AS_IS));
    }

    @Override
    protected List<Heat<Work>> heats() {
        Supplier<Filter> bucket4j = () -> new Bucket4jFilter(CaffeineStore.LOCKING, limits);
        Traffic post = Traffic.post("/f/" + Limits.FORM);
        List<Row<Work>> rows = List.of(
                row("plain", "Filter alone, one rule", TIME, plain)
                        .against(limiting("Bucket4j filter", GET, bucket4j))
                        .target(0.5),
                row("form", "Filter alone, form POST", TIME, limiting("Weir", post, weir(AS_IS)))
                        .against(limiting("Bucket4j filter", post, bucket4j)),
                row("rules-1000", "Filter alone, 1,000 path rules against 10", TIME, rules(1_000))
                        .against(rules(10))
                        .target(1.5),
                unproven("no-rule", "a path with no rule", Traffic.get("/other"), AS_IS),
                variant("ipv6", "an IPv6 client", GET.fromIpv6(), AS_IS),
                variant("chain", "a forwarded chain of 20 hops", GET.throughProxies(20), AS_IS),
                variant(
                        "forwarded",
                        "a `Forwarded` header",
                        GET.inForwarded(),
                        set("ratelimit.client-ip-header", "Forwarded")),
                variant("api-key", "an API key", GET.withApiKey(), set(RULE + "key", "api-key")),
                variant("resolver", "a resolver", GET.withApiKey(), builder -> Weir.withResolver(builder)),
                variant("paid-claim", "a token's claim", GET.signedIn(), set(RULE + "key", "claim:sub")),
                dialect("draft-12"),
                dialect("draft-6"),
                dialect("x-ratelimit"),
                dialect("none"),
                variant(
                        "option-two-limits",
                        "two limits",
                        GET,
                        set(RULE + "limit", Weir.text(limits.perClient()) + ", 5000/2d")),
                variant(
                        "option-joined-key",
                        "a key of address and header",
                        GET.withApiKey(),
                        set(RULE + "key", "ip+header:Authorization")),
                unproven("option-dry-run", "a dry run", GET, set(RULE + "dry-run", "true")),
                unproven("option-failures", "counting failures only", GET, set(RULE + "count", "failures")),
                variant("option-ban", "a ban", GET, set(RULE + "ban", "15m")),
                unproven("option-cost", "a fixed cost", GET, set(RULE + "cost", "2")),
                variant("option-cost-function", "a computed cost", GET, builder -> Weir.withCostFunction(builder)),
                variant("option-allow", "an allow list", GET, set("ratelimit.allow", "192.0.2.0/24, 2001:db8::/32")),
                variant("option-exclude", "an excluded path", GET, set(RULE + "exclude", "/api/health")),
                refusal("refused-json", "a refusal in JSON", GET),
                refusal("refused-html", "a refusal in HTML", GET.fromBrowser()));
        return List.of(new Heat<>(new Schedule(15_000, 9, 80), rows));
    }

    private Row<Work> dialect(String name) {
        return variant("headers-" + name, "headers `" + name + "`", GET, set("ratelimit.headers", name));
    }

    private Row<Work> variant(String id, String work, Traffic traffic, UnaryOperator<RateLimiterBuilder> change) {
        return againstPlain(id, work, limiting("Weir", traffic, weir(change)));
    }

    /** For settings under which a client does not get exactly its quota of requests. */
    private Row<Work> unproven(String id, String work, Traffic traffic, UnaryOperator<RateLimiterBuilder> change) {
        Supplier<Gate> gate = () -> new FilterGate(weir(change).get(), traffic);
        return againstPlain(id, work, Side.admitting("Weir", new Work(1, CROWD, gate)));
    }

    private Row<Work> refusal(String id, String work, Traffic traffic) {
        return againstPlain(id, work, Side.refusing("Weir", proven(traffic, Crowd.FLOOD, weir(AS_IS))));
    }

    private Row<Work> againstPlain(String id, String work, Side<Work> side) {
        return row(id, "Filter alone, " + work, TIME, side).against(plain);
    }

    /** Rules with literal, parameter and prefix paths, of which the request matches the last. */
    private Side<Work> rules(int count) {
        List<String> endings = List.of("/items", "/{id}/parts", "/files/*");
        return limiting(count + " rules", Traffic.get("/v1/service%d/items".formatted(count - 1)), weir(builder -> {
            for (int i = 0; i < count; i++) {
                builder.set("ratelimit.rule.r" + i + ".path", "/v1/service" + i + endings.get((count - 1 - i) % 3))
                        .set("ratelimit.rule.r" + i + ".limit", Weir.text(limits.perClient()));
            }
            return builder;
        }));
    }

    private Side<Work> limiting(String label, Traffic traffic, Supplier<Filter> filter) {
        return Side.admitting(label, proven(traffic, CROWD, filter));
    }

    private Work proven(Traffic traffic, Crowd crowd, Supplier<Filter> filter) {
        return new Work(1, crowd, () -> limits.proven(new FilterGate(filter.get(), traffic)));
    }

    private Supplier<Filter> weir(UnaryOperator<RateLimiterBuilder> change) {
        return () -> FilterGate.initialized(
                new RateLimitFilter(change.apply(Weir.limiter(limits)).build()));
    }

    private static UnaryOperator<RateLimiterBuilder> set(String key, String value) {
        return builder -> builder.set(key, value);
    }
}
