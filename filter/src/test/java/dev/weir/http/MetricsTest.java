package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimiter;
import dev.weir.internal.manage.RateLimiterMXBean;
import dev.weir.testing.Stores;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetricsTest extends BothStoresTest {
    private static final String RULES = """
            ratelimit.api.path = /api/*
            ratelimit.api.limit = 2/1m
            ratelimit.api.guard = off
            ratelimit.rule.trial.path = /api/*
            ratelimit.rule.trial.limit = 1/1m
            ratelimit.rule.trial.dry-run = true
            """;

    private final List<MeterRegistry> registries = new ArrayList<>();

    @Test
    void jmxAndMicrometerCountEachNodesDecisionsByRuleAndOutcome() throws Exception {
        Site site = measured();
        site.get("/api/items").with("X-API-Key: k1").statuses(5);
        site.post("/f/contact").statuses(4);

        Map<String, Long> inJmx = new HashMap<>();
        Beans.of(site)
                .forEach(bean -> bean.getDecisions().forEach((name, count) -> inJmx.merge(name, count, Long::sum)));
        Map<String, Long> inMicrometer = registries.stream()
                .flatMap(registry -> registry.get("weir.decisions").functionCounters().stream())
                .collect(Collectors.groupingBy(
                        counter -> counter.getId().getTag("rule") + "."
                                + counter.getId().getTag("outcome"),
                        Collectors.summingLong(counter -> (long) counter.count())));

        assertThat(inMicrometer).isEqualTo(inJmx);
        inJmx.values().removeIf(count -> count == 0);
        assertThat(inJmx)
                .isEqualTo(Map.of(
                        "api.allowed",
                        2L,
                        "api.limited",
                        3L,
                        "trial.allowed",
                        1L,
                        "trial.dry_run_refused",
                        1L,
                        "forms.allowed",
                        3L,
                        "forms.limited",
                        1L));
    }

    @Test
    void theStoreReportsItsBucketsLatencyAndHealth() throws Exception {
        Site site = measured();
        site.get("/api/items").statuses(2);
        boolean clustered = store() == Stores.CLUSTER;

        for (RateLimiterMXBean bean : Beans.of(site)) {
            assertThat(bean.getLiveBuckets()).isEqualTo(2);
            assertThat(bean.isDegraded()).isFalse();
            assertThat(bean.getStoreRoundTrips() > 0 && bean.getStoreMeanMillis() > 0)
                    .isEqualTo(clustered);
        }
        for (MeterRegistry registry : registries) {
            assertThat(registry.get("weir.buckets").gauge().value()).isEqualTo(2);
            assertThat(registry.get("weir.store.degraded").gauge().value()).isZero();
            assertThat(registry.get("weir.store.latency").functionTimer().count() > 0)
                    .isEqualTo(clustered);
        }
    }

    @Test
    void clientsAddNoMetersAndClosingRemovesThemAll() throws Exception {
        Site site = measured();
        int meters = registries.get(0).getMeters().size();

        IntStream.range(0, 6)
                .forEach(i -> site.post("/f/" + i).from("203.0.113." + i).send());
        assertThat(registries.get(0).getMeters()).hasSize(meters);

        site.limiters().forEach(RateLimiter::close);
        assertThat(registries.get(0).getMeters()).isEmpty();
        assertThat(Beans.of(site)).isEmpty();
    }

    @Test
    void aFloodNearlyStopsReachingTheCluster() throws Exception {
        Site site = deploy("ratelimit.forms.flood-guard = 5/1m");
        site.post("/f/contact").statuses(8);
        long before = roundTrips(site);

        assertThat(site.post("/f/contact").passesOf(100)).isZero();

        // The sweeper may ask each shard meanwhile.
        assertThat(roundTrips(site) - before).isLessThan(20);
    }

    @Test
    void aListenerThatThrowsChangesNothing() throws Exception {
        Site site = deploy(
                "",
                builder -> builder.listener(refusal -> {
                    throw new IllegalStateException(refusal.toString());
                }));

        assertThat(site.post("/f/contact").statuses(4)).containsExactly(200, 200, 200, 429);
        assertThat(log.containing("listener failed")).hasSize(1);
    }

    @Test
    void jmxCanBeTurnedOff() throws Exception {
        assertThat(Beans.of(deploy("ratelimit.jmx = false"))).isEmpty();
        assertThat(Beans.of(deploy(""))).hasSize(store() == Stores.CLUSTER ? 2 : 1);
    }

    private static long roundTrips(Site site) throws Exception {
        return Beans.of(site).stream()
                .mapToLong(RateLimiterMXBean::getStoreRoundTrips)
                .sum();
    }

    private Site measured() throws Exception {
        return deploy(RULES, builder -> {
            registries.add(new SimpleMeterRegistry());
            builder.meterRegistry(registries.get(registries.size() - 1));
        });
    }
}
