package dev.weir.bench.peer;

import dev.weir.Limit;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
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

    /** A greedy refill is the smooth one that Weir has. */
    static Bandwidth bandwidth(Limit limit) {
        return Bandwidth.builder()
                .capacity(limit.quota())
                .refillGreedy(limit.quota(), limit.window())
                .build();
    }
}
