package dev.weir.bench.peer;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.weir.Limit;
import dev.weir.bench.measure.Limits;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.local.LocalBucketBuilder;
import io.github.bucket4j.local.SynchronizationStrategy;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Bucket4j in the process. Like Weir's store, the cache has a cap and forgets a client once it is full again. */
public record CaffeineStore(SynchronizationStrategy strategy) implements Bucket4jStore {

    /** Changes a bucket in place, where Bucket4j's lock-free default copies its state for each request. */
    public static final CaffeineStore LOCKING = new CaffeineStore(SynchronizationStrategy.SYNCHRONIZED);

    public static final CaffeineStore LOCK_FREE = new CaffeineStore(SynchronizationStrategy.LOCK_FREE);

    @Override
    public Function<String, Bucket> buckets(String name, List<Limit> limits) {
        List<Bandwidth> bandwidths =
                limits.stream().map(Bucket4jStore::bandwidth).toList();
        Duration longest = limits.stream()
                .map(Limit::window)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        LoadingCache<String, Bucket> cache = Caffeine.newBuilder()
                .maximumSize(Limits.MAX_BUCKETS)
                .expireAfterAccess(longest)
                .build(key -> {
                    LocalBucketBuilder bucket = Bucket.builder().withSynchronizationStrategy(strategy);
                    bandwidths.forEach(bucket::addLimit);
                    return bucket.build();
                });
        return cache::get;
    }
}
