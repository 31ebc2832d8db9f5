package dev.weir.bench.peer;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.Limit;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.proxy.optimization.NopeOptimizationListener;
import io.github.bucket4j.distributed.proxy.optimization.Optimization;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.distributed.proxy.optimization.skiponzero.SkipSyncOnZeroOptimization;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Bucket4j on one embedded Hazelcast member, with one synchronous backup as Weir has. */
public final class HazelcastStore implements Bucket4jStore {
    private static final int MAX_PROXIES = 10_000;

    private final ProxyManager<String> proxies;

    /** Starts a member on loopback {@code port}, which joins those on the other {@code ports} and no others. */
    public HazelcastStore(int port, List<Integer> ports) {
        Config config = new Config()
                .setClusterName("bucket4j-" + ports.get(0))
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.wait.seconds.before.join", "0")
                // Weir's member has these two, and they make Bucket4j faster as well.
                .setProperty("hazelcast.operation.response.thread.count", "0")
                .setProperty("hazelcast.io.thread.count", "1")
                .setProperty("hazelcast.shutdownhook.enabled", "false");
        config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(true);
        ports.forEach(member -> join.getTcpIpConfig().addMember("127.0.0.1:" + member));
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
