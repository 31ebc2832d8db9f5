package dev.weir.internal.store;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TablesTest {
    private static final Meter METER = new Meter(1, 10, 1000);

    @Property(seed = "5", tries = 50)
    void answersAsAMapWouldThroughGrowthReuseAndShrinking(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Meter> meters = List.of(METER, new Meter(17, 10, 1000), new Meter(-1, 10, 1000));
        Tables tables = new Tables();
        Map<List<Long>, Long> model = new HashMap<>();
        long now = 0;
        for (int i = 0; i < 20_000; i++) {
            now += random.nextInt(20) == 0 ? random.nextInt(10) : 0;
            Meter meter = meters.get(random.nextInt(meters.size()));
            long key = random.nextInt(2000);
            long expected = Math.max(model.getOrDefault(List.of(meter.id(), key), 0L) - now, 0);
            assertThat(tables.debt(meter, key, now)).isEqualTo(expected);
            long fullAt = now + random.nextInt(1000);
            if (random.nextBoolean()) {
                tables.put(meter, key, fullAt, now);
            } else {
                assertThat(tables.takeIfItFits(meter, key, 100, 500, now)).isEqualTo(expected);
                fullAt = now + expected + (expected <= 400 ? 100 : 0);
            }
            model.put(List.of(meter.id(), key), fullAt);
            if (random.nextInt(2000) == 0) {
                long at = now;
                tables.compact(now, 0);
                assertThat((long) tables.used())
                        .isEqualTo(model.values().stream()
                                .filter(time -> time > at)
                                .count());
            }
        }
    }

    @Test
    void evictingEqualsAgainAndAgainCrowdsNoPartOfTheTable() {
        Tables tables = new Tables();
        tables.evictAbove(4000);
        SplittableRandom random = new SplittableRandom(1);
        random.longs(12_000).forEach(key -> tables.put(METER, key, 100, 0));

        BucketTable table = tables.all().get(0);
        Map<Integer, Long> searchesEndingAt =
                random.longs(10_000).mapToObj(table::find).collect(groupingBy(slot -> slot, counting()));
        assertThat(searchesEndingAt.values()).allMatch(searches -> searches < 500);
    }

    @Test
    void memoryComesBackOnceTheBucketsHaveRefilled() {
        Tables tables = new Tables();
        LongStream.range(0, 10_000).forEach(key -> tables.put(METER, key, key < 10 ? 1000 : 100, 0));

        tables.compact(100, 0.25);
        assertThat(tables.all()).singleElement().extracting(BucketTable::used).isEqualTo(10);
        tables.compact(1000, 0.25);
        assertThat(tables.all()).isEmpty();
    }
}
