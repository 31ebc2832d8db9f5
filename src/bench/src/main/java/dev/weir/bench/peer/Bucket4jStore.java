package dev.weir.bench.peer;

import static java.time.ZoneOffset.UTC;

import dev.weir.Limit;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Function;

/** Where Bucket4j keeps its buckets. */
public interface Bucket4jStore {

    /** A bucket for each key, holding all of {@code limits}. */
    Function<String, Bucket> buckets(String name, List<Limit> limits);

    /** The same, for a few keys that nearly every request uses. */
    default Function<String, Bucket> hotBuckets(String name, List<Limit> limits) {
        return buckets(name, limits);
    }

    /** A greedy refill is the smooth one that Weir has. The nearest thing to a month is 30 days from the next first. */
    static Bandwidth bandwidth(Limit limit) {
        var refill = Bandwidth.builder().capacity(limit.quota());
        if (limit.kind() != Limit.Kind.MONTH) {
            return refill.refillGreedy(limit.quota(), limit.window()).build();
        }
        Instant first = YearMonth.now(UTC).plusMonths(1).atDay(1).atStartOfDay().toInstant(UTC);
        return refill.refillIntervallyAligned(limit.quota(), limit.window(), first)
                .build();
    }
}
