package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ConcurrentLimitTest extends ApiTest {
    @Test
    void aPlaceIsFreedOnceWhenItsDecisionIsClosed() {
        start(Rule.named("calls").concurrent(2));
        Decision first = check("ann");

        try (Decision second = check("ann")) {
            assertThat(second.remaining()).isZero();
            assertThat(check("ann").retryAfter()).isEqualTo(Duration.ofSeconds(1));
            assertThat(check("bob").allowed()).isTrue();
            first.close();
            first.close();
            first.giveBack();
            assertThat(passes("ann")).isEqualTo(1);
        }
        assertThat(passes("ann")).isEqualTo(1);
    }

    @Test
    void aPlaceIsTakenWithTheOtherLimitsOrNotAtAll() {
        start(rule("2/1h").concurrent(1));

        try (Decision running = check("ann")) {
            assertThat(running.allowed()).isTrue();
            assertThat(check("ann").allowed()).isFalse();
        }
        check("ann").orThrow().close();

        assertThat(check("ann").retryAfter()).isEqualTo(Duration.ofMinutes(30));
        assertThat(node().peek("calls", "ann").usage()).map(Usage::used).containsExactly(2L, 0L);
    }

    @Test
    void aRefusalForWantOfAPlaceStartsNoBan() {
        start(rule("9/1h").concurrent(1).ban("1d"));

        try (Decision running = check("ann")) {
            assertThat(List.of(running, check("ann"))).map(Decision::allowed).containsExactly(true, false);
        }

        assertThat(check("ann").allowed()).isTrue();
    }

    /** Each tries until it has had its turn, which it gets only if places come back. */
    @Test
    @Timeout(60)
    void sixtyFourCallersNeverRunMoreThanTheLimit() {
        start(Rule.named("calls").concurrent(3).key("global"));
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        long giveUpAt = System.nanoTime() + Duration.ofSeconds(50).toNanos();

        long admitted = admittedAmong(200, i -> {
            while (true) {
                try (Decision decision = check("client-" + i)) {
                    if (decision.allowed()) {
                        most.accumulateAndGet(running.incrementAndGet(), Math::max);
                        LockSupport.parkNanos(200_000);
                        running.decrementAndGet();
                    }
                    if (decision.allowed() || System.nanoTime() - giveUpAt > 0) {
                        return decision;
                    }
                }
                LockSupport.parkNanos(200_000);
            }
        });

        assertThat(most.get()).isBetween(1, 3);
        assertThat(admitted).isEqualTo(200);
        assertThat(passes("anyone")).isEqualTo(3);
    }

    @Test
    void aPlanBringsItsOwnNumberOfPlacesOrKeepsTheRules() {
        Map<String, List<Limit>> plans =
                Map.of("pro", List.of(Limit.concurrent(3), Limit.perMonth(9)), "plus", List.of(Limit.parse("9/1h")));
        start(builder -> builder.rule(rule("5/1h").concurrent(1).key("resolver:plans"))
                .resolver(new Resolver() {
                    @Override
                    public String name() {
                        return "plans";
                    }

                    @Override
                    public Optional<String> identify(ClientRequest request) {
                        return request.apiKey();
                    }

                    @Override
                    public List<Limit> limits(String identity) {
                        return plans.getOrDefault(identity, List.of());
                    }
                }));

        assertThat(Stream.of("pro", "plus", "free").map(this::passes)).containsExactly(3L, 1L, 1L);
    }
}
