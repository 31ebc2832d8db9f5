package dev.weir.internal.manage;

import java.util.Map;

/** The limiter in JMX, as {@code dev.weir:type=RateLimiter,namespace="..."}. */
public interface RateLimiterMXBean {
    /** This node's decisions, by {@code rule.outcome}. */
    Map<String, Long> getDecisions();

    long getLiveBuckets();

    boolean isDegraded();

    int getMembers();

    boolean isPeersMissing();

    long getReplayedBatches();

    long getIgnoredForwards();

    long getStoreRoundTrips();

    double getStoreMeanMillis();

    String peek(String rule, String key);

    String peekForm(String formId, String address);

    boolean reset(String rule, String key);

    boolean resetForm(String formId, String address);

    void resetAll();

    void reload();
}
