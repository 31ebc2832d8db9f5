package dev.weir;

import dev.weir.http.Log;
import dev.weir.kit.Parallel;
import dev.weir.spi.Refusal;
import dev.weir.testing.Stores;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests of the Java API, on both stores. In the cluster, calls take turns between the nodes. */
@ParameterizedClass
@EnumSource(Stores.class)
abstract class ApiTest {
    static final String VISITOR = "198.51.100.7";

    final ManualClock clock = new ManualClock();
    final Log log = new Log();
    final List<Refusal> heard = new CopyOnWriteArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();

    @Parameter
    Stores store;

    List<RateLimiter> nodes = List.of();

    @AfterEach
    final void close() {
        nodes.forEach(RateLimiter::close);
        log.close();
    }

    static Rule rule(String limits) {
        return Rule.named("calls").limit(limits);
    }

    final RateLimiterBuilder builder() {
        return RateLimiter.builder().clock(clock).listener(heard::add).set("ratelimit.store.database", "none");
    }

    final void start(Rule rule) {
        start(builder -> builder.rule(rule));
    }

    final void start(UnaryOperator<RateLimiterBuilder> more) {
        nodes = store.start(() -> more.apply(builder()));
    }

    final RateLimiter node() {
        return nodes.get(turn.getAndIncrement() % nodes.size());
    }

    final Decision check(String key) {
        return node().check("calls", key);
    }

    /** Calls until the first refusal. */
    final long passes(String key) {
        return Stream.generate(() -> check(key))
                .limit(1000)
                .takeWhile(Decision::allowed)
                .count();
    }

    static long admittedAmong(int calls, IntFunction<Decision> call) {
        return Parallel.run(64, calls, call).stream().filter(Decision::allowed).count();
    }
}
