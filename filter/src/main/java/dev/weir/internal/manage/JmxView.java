package dev.weir.internal.manage;

import dev.weir.Decision;
import dev.weir.RateLimiter;
import dev.weir.RefusedClient;
import dev.weir.RuleSummary;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.store.StoreHealth;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** Serves {@link RateLimiterMXBean}. */
public final class JmxView extends StandardMBean implements RateLimiterMXBean {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    /** A class file does not keep them. */
    private static final Map<String, List<String>> PARAMETERS = Map.of(
            "explain", List.of("method", "path"),
            "findRefused", List.of("requestIdOrKey"),
            "unblock", List.of("id"),
            "peek", List.of("rule", "key"),
            "reset", List.of("rule", "key"),
            "peekForm", List.of("formId", "address"),
            "resetForm", List.of("formId", "address"));

    private final RateLimiter limiter;
    private final Metrics metrics;
    private final ObjectName name;

    private JmxView(RateLimiter limiter, Metrics metrics, ObjectName name) {
        super(RateLimiterMXBean.class, true);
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
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return PARAMETERS.getOrDefault(operation.getName(), List.of()).get(position);
    }

    @Override
    protected String getDescription(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return getParameterName(operation, parameter, position);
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
    public boolean isRulesDiffer() {
        return metrics.rulesDiffer();
    }

    @Override
    public String getDatabase() {
        return metrics.health().database().name();
    }

    @Override
    public long getUnwrittenBuckets() {
        return metrics.health().unwritten();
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
    public List<String> rules() {
        return Gate.of(limiter).overview().rules().stream()
                .map(traffic -> line(traffic.rule()) + "; last hour " + sum(traffic.passed()) + " passed, "
                        + sum(traffic.refused()) + " refused")
                .toList();
    }

    @Override
    public List<String> nodes() {
        return Gate.of(limiter).overview().nodes().stream()
                .map(node -> node.name() + ": "
                        + (node.health() == null ? "no answer" : "rules " + node.rules() + ", " + node.health()))
                .toList();
    }

    @Override
    public List<String> explain(String method, String path) {
        return limiter.explain(method, path).stream().map(JmxView::line).toList();
    }

    @Override
    public List<String> refused() {
        return limiter.refused().stream().map(JmxView::line).toList();
    }

    @Override
    public List<String> findRefused(String requestIdOrKey) {
        return limiter.findRefused(requestIdOrKey).stream().map(JmxView::line).toList();
    }

    @Override
    public boolean unblock(String id) {
        return limiter.unblock(id);
    }

    @Override
    public String peek(String rule, String key) {
        return line(limiter.peek(rule, key));
    }

    @Override
    public String peekForm(String formId, String address) {
        return line(limiter.peekForm(formId, address));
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

    @Override
    public void reloadEverywhere() {
        limiter.reloadEverywhere();
    }

    private static String line(Decision peeked) {
        return peeked + (peeked.found() ? "" : " (nothing found for this key)");
    }

    private static String line(RuleSummary rule) {
        return rule.name() + (rule.dryRun() ? " (dry run): " : ": ") + rule.limits() + " by " + rule.key()
                + (rule.requests().isEmpty() ? "" : " on " + rule.requests());
    }

    private static String line(RefusedClient client) {
        return client.id() + " " + client.rule() + (client.dryRun() ? " (dry run): " : ": ") + client.client() + ", "
                + client.count() + " refused, " + (client.banned() ? "banned for " : "wait ")
                + client.retryAfter().toSeconds() + " s";
    }

    private static long sum(List<Long> counts) {
        return counts.stream().mapToLong(Long::longValue).sum();
    }
}
