package dev.weir.bench.subject;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weir.Custom;
import dev.weir.Decision;
import dev.weir.Limit;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.Rule;
import dev.weir.bench.measure.Crowd;
import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Limits;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.CostFunction;
import dev.weir.spi.Form;
import dev.weir.spi.Resolver;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Limiters and their Java API as gates. */
public final class Weir {
    /** The rule that holds each client to {@link Limits#perClient()}. */
    public static final String RULE = "api";

    /** The rule that lets each client run {@link Limits#PLACES} requests at once. */
    public static final Rule CONCURRENT = Rule.named("concurrent").concurrent(Limits.PLACES);

    private Weir() {}

    /** A limiter behind a proxy on loopback, whose forms and {@link #RULE} have the given limits. */
    public static RateLimiterBuilder limiter(Limits limits) {
        return RateLimiter.builder()
                .set("ratelimit.trusted-proxies", "127.0.0.1")
                .set("ratelimit.forms.flood-guard", text(limits.perClient()))
                .set("ratelimit.forms.across-forms", text(limits.perClient()))
                .set("ratelimit.forms.default", "custom " + text(limits.perClient()))
                .set("ratelimit.forms.whole-form", text(Limits.ROOMY))
                .set("ratelimit.rule." + RULE + ".path", "/api/*")
                .set("ratelimit.rule." + RULE + ".limit", text(limits.perClient()));
    }

    /** Makes the limiter the embedded member on loopback {@code port}. */
    public static RateLimiterBuilder member(RateLimiterBuilder limiter, int port, List<Integer> ports) {
        return neverAlone(limiter)
                .set("ratelimit.namespace", "bench")
                .set("ratelimit.cluster.name", "weir-" + ports.get(0))
                .set("ratelimit.cluster.bind", "127.0.0.1")
                .set("ratelimit.cluster.port", Integer.toString(port))
                .set(
                        "ratelimit.cluster.members",
                        ports.stream().map(each -> "127.0.0.1:" + each).collect(joining(",")));
    }

    /** Refuses what the cluster fails to decide, which fails the run: counted locally, it would pass for fast. */
    public static RateLimiterBuilder neverAlone(RateLimiterBuilder limiter) {
        return limiter.set("ratelimit.store.on-failure", "reject").set("ratelimit.store.timeout", "10s");
    }

    /** Counts {@link #RULE} by a resolver that knows every API key. */
    public static RateLimiterBuilder withResolver(RateLimiterBuilder limiter) {
        return limiter.set("ratelimit.rule." + RULE + ".key", "resolver:keys").resolver(new Resolver() {
            @Override
            public String name() {
                return "keys";
            }

            @Override
            public Optional<String> identify(ClientRequest request) {
                return request.apiKey();
            }
        });
    }

    public static RateLimiterBuilder withCostFunction(RateLimiterBuilder limiter) {
        return limiter.set("ratelimit.rule." + RULE + ".cost", "function:writes")
                .costFunction(new CostFunction() {
                    @Override
                    public String name() {
                        return "writes";
                    }

                    @Override
                    public long cost(ClientRequest request) {
                        return request.method().equals("GET") ? 1 : 5;
                    }
                });
    }

    public static RateLimiterBuilder withSlowProvider(RateLimiterBuilder limiter, Limits limits, Duration lookUp) {
        Custom settings =
                new Custom(limits.perClient().quota(), limits.perClient().window());
        return limiter.formProvider(lookup -> {
            Uninterruptibles.sleepUninterruptibly(lookUp);
            return Optional.of(new Form(lookup.formId(), settings));
        });
    }

    public static String text(Limit limit) {
        return limit.quota() + "/" + limit.window().toDays() + "d";
    }

    /** A new limiter in the process, with one limit for each key. */
    public static Gate key(Limit limit) {
        return key(
                RateLimiter.builder()
                        .set("ratelimit.store.max-buckets", String.valueOf(Limits.MAX_BUCKETS))
                        .set("ratelimit.rule." + RULE + ".limit", text(limit))
                        .build(),
                RULE);
    }

    public static Gate key(RateLimiter limiter, String rule) {
        return client -> limiter.check(rule, Crowd.key(client)).allowed();
    }

    /** Takes a place under {@link #CONCURRENT} and frees it. The flooder keeps its places, so that it can be refused. */
    public static Gate concurrent(RateLimiter limiter) {
        String rule = CONCURRENT.name();
        return client -> {
            Decision decision = limiter.check(rule, Crowd.key(client));
            if (client != Crowd.FLOODER) {
                decision.close();
            }
            return decision.allowed();
        };
    }

    public static Gate form(RateLimiter limiter) {
        return client -> limiter.checkForm(Limits.FORM, Crowd.ipv4(client)).allowed();
    }
}
