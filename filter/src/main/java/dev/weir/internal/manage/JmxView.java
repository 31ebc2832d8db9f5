package dev.weir.internal.manage;

import dev.weir.RateLimiter;
import dev.weir.internal.store.StoreHealth;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.TreeMap;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;

/** Serves {@link RateLimiterMXBean}. */
public final class JmxView implements RateLimiterMXBean {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final RateLimiter limiter;
    private final Metrics metrics;
    private final ObjectName name;

    private JmxView(RateLimiter limiter, Metrics metrics, ObjectName name) {
        this.limiter = limiter;
        this.metrics = metrics;
        this.name = name;
    }

    /** A second limiter with the same namespace in one JVM gets {@code ,instance=2}, and so on. */
    public static JmxView register(RateLimiter limiter, Metrics metrics, String namespace) {
        String base = "dev.weir:type=RateLimiter,namespace=" + ObjectName.quote(namespace);
        for (int instance = 1; ; instance++) {
            try {
                JmxView view = new JmxView(
                        limiter, metrics, new ObjectName(instance == 1 ? base : base + ",instance=" + instance));
                ManagementFactory.getPlatformMBeanServer().registerMBean(view, view.name);
                return view;
            } catch (InstanceAlreadyExistsException e) {
                LOG.log(Level.DEBUG, "Another limiter has the MBean name " + e.getMessage());
            } catch (JMException e) {
                throw new IllegalStateException(
                        "The MBean cannot be registered; ratelimit.jmx = false does without.", e);
            }
        }
    }

    public void unregister() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException e) {
            LOG.log(Level.WARNING, "The MBean " + name + " cannot be removed.", e);
        }
    }

    @Override
    public Map<String, Long> getDecisions() {
        Map<String, Long> counts = new TreeMap<>();
        metrics.tallies()
                .forEach((rule, tally) ->
                        tally.byOutcome().forEach((outcome, count) -> counts.put(rule + "." + outcome, count.sum())));
        return counts;
    }

    @Override
    public long getLiveBuckets() {
        return metrics.health().buckets();
    }

    @Override
    public boolean isDegraded() {
        return metrics.health().degraded();
    }

    @Override
    public int getMembers() {
        return metrics.health().members();
    }

    @Override
    public boolean isPeersMissing() {
        return metrics.health().peersMissing();
    }

    @Override
    public long getReplayedBatches() {
        return metrics.health().replayedBatches();
    }

    @Override
    public long getIgnoredForwards() {
        return metrics.ignoredForwards();
    }

    @Override
    public long getStoreRoundTrips() {
        return metrics.health().roundTrips();
    }

    @Override
    public double getStoreMeanMillis() {
        StoreHealth health = metrics.health();
        return health.totalNanos() / 1e6 / Math.max(health.roundTrips(), 1);
    }

    @Override
    public String peek(String rule, String key) {
        return limiter.peek(rule, key).toString();
    }

    @Override
    public String peekForm(String formId, String address) {
        return limiter.peekForm(formId, address).toString();
    }

    @Override
    public boolean reset(String rule, String key) {
        return limiter.reset(rule, key);
    }

    @Override
    public boolean resetForm(String formId, String address) {
        return limiter.resetForm(formId, address);
    }

    @Override
    public void resetAll() {
        limiter.resetAll();
    }

    @Override
    public void reload() {
        limiter.reload();
    }
}
