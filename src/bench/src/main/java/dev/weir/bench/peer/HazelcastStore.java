package dev.weir.bench.peer;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.Limit;
import dev.weir.bench.measure.Members;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.proxy.optimization.DelayParameters;
import io.github.bucket4j.distributed.proxy.optimization.NopeOptimizationListener;
import io.github.bucket4j.distributed.proxy.optimization.Optimization;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.distributed.proxy.optimization.skiponzero.SkipSyncOnZeroOptimization;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Bucket4j on one embedded Hazelcast member, with one synchronous backup as Weir has. */
public final class HazelcastStore implements Bucket4jStore {
    /** Generous, since with 50,000 clients a shorter delay ends before a client comes again, and saves nothing. */
    private static final DelayParameters DELAY = new DelayParameters(100, Duration.ofMinutes(1));

    private static final int MAX_PROXIES = 100_000;

    private final ProxyManager<String> proxies;

    /** Starts a member on loopback {@code port}, which joins those on the other {@code ports} and no others. */
    public HazelcastStore(int port, List<Integer> ports) {
        Config config = Members.config(port, ports);
        BucketProcessor.registerSerializers(config.getSerializationConfig());
        HazelcastInstance member = Hazelcast.newHazelcastInstance(config);
        proxies = new EntryProcessorProxies(member.getMap("buckets"));
    }

    @Override
    public Function<String, Bucket> buckets(String name, List<Limit> limits) {
        Supplier<BucketConfiguration> configuration = configuration(limits);
        return key -> proxies.getProxy(name + ":" + key, configuration);
    }

    @Override
    public Function<String, Bucket> hotBuckets(String name, List<Limit> limits) {
        return optimized(name, limits, Optimizations.batching());
    }

    /** Buckets that batch their calls, and make none while they are known to be empty. */
    public Function<String, Bucket> skipSyncBuckets(String name, List<Limit> limits) {
        return optimized(
                name,
                limits,
                new SkipSyncOnZeroOptimization(NopeOptimizationListener.INSTANCE, TimeMeter.SYSTEM_MILLISECONDS));
    }

    /** Buckets that decide on this member, and tell the owner later. */
    public Function<String, Bucket> delayingBuckets(String name, List<Limit> limits) {
        return optimized(name, limits, Optimizations.delaying(DELAY));
    }

    /** An optimization keeps its state in the proxy, so it only works when callers share one. */
    private Function<String, Bucket> optimized(String name, List<Limit> limits, Optimization optimization) {
        Supplier<BucketConfiguration> configuration = configuration(limits);
        LoadingCache<String, Bucket> shared = Caffeine.newBuilder()
                .maximumSize(MAX_PROXIES)
                .build(key -> proxies.builder().withOptimization(optimization).build(name + ":" + key, configuration));
        return shared::get;
    }

    private static Supplier<BucketConfiguration> configuration(List<Limit> limits) {
        var configuration = new BucketConfiguration(
                limits.stream().map(Bucket4jStore::bandwidth).toList());
        return () -> configuration;
    }
}
