package dev.weir.internal.manage;

import java.util.List;
import java.util.Map;

/**
 * The limiter in JMX, as {@code dev.weir:type=RateLimiter,namespace="..."}. Monitoring reads all attributes all the
 * time, so whatever asks the other nodes or names a client is an operation.
 */
public interface RateLimiterMXBean {
    /** This node's decisions, by {@code rule.outcome}. */
    Map<String, Long> getDecisions();

    long getLiveBuckets();

    boolean isDegraded();

    int getMembers();

    boolean isPeersMissing();

    boolean isRulesDiffer();

    /** {@code NONE}, {@code LOADING}, {@code UP} or {@code DOWN}. */
    String getDatabase();

    long getUnwrittenBuckets();

    long getReplayedBatches();

    long getIgnoredForwards();

    long getStoreRoundTrips();

    double getStoreMeanMillis();

    List<String> rules();

    List<String> nodes();

    List<String> explain(String method, String path);

    List<String> refused();

    List<String> findRefused(String requestIdOrKey);

    boolean unblock(String id);

    String peek(String rule, String key);

    String peekForm(String formId, String address);

    boolean reset(String rule, String key);

    boolean resetForm(String formId, String address);

    void resetAll();

    void reload();

    void reloadEverywhere();
}
