package dev.weir.internal.reply;

import dev.weir.Limit;
import dev.weir.Outcome;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.config.Dialect;
import dev.weir.internal.config.ResponseSettings;
import dev.weir.internal.decide.Allowance;
import dev.weir.internal.decide.Claim;
import dev.weir.internal.decide.Quota;
import dev.weir.internal.decide.Verdict;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the quota fields in the configured dialects. */
final class QuotaFields {
    private final Dialect[] dialects;
    private final @Nullable PartitionKeys partitionKeys;
    private final InstantSource clock;

    QuotaFields(ResponseSettings settings, InstantSource clock) {
        String secret = settings.partitionSecret();
        this.dialects = settings.dialects().toArray(Dialect[]::new);
        this.partitionKeys = secret == null ? null : new PartitionKeys(secret);
        this.clock = clock;
    }

    /** The fields of a request that passed, merged with those that the application has relayed. */
    void writePassed(List<Verdict> passes, ResponseHeaders existing, List<Header> headers) {
        List<Quota> quotas = listed(passes);
        write(quotas, quotas, 0, existing, headers);
    }

    /** The policy is what it would have been had the request passed, and the rest lists the limits that refused. */
    void writeRefused(Verdict refusal, List<Verdict> passes, List<Header> headers) {
        if (refusal.outcome() == Outcome.LIMITED) {
            List<Verdict> all = new ArrayList<>(passes);
            all.add(refusal);
            List<Quota> quotas = listed(all);
            List<Quota> refusing = new ArrayList<>(quotas);
            refusing.removeIf(quota -> !quota.refuses());
            write(quotas, refusing, refusal.retryAfter().toSeconds(), ResponseHeaders.NONE, headers);
        }
    }

    private void write(
            List<Quota> policies,
            List<Quota> shown,
            long retrySeconds,
            ResponseHeaders existing,
            List<Header> headers) {
        for (int i = 0; i < dialects.length && !shown.isEmpty(); i++) {
            Dialect dialect = dialects[i];
            switch (dialect) {
                case DRAFT_11, DRAFT_12 -> {
                    headers.add(Relayed.list("RateLimit-Policy", policyItems(policies), existing));
                    headers.add(Relayed.list("RateLimit", items(shown, dialect == Dialect.DRAFT_12), existing));
                }
                case DRAFT_6, X_RATELIMIT ->
                    headers.addAll(Relayed.lower(summary(shown, retrySeconds, dialect), existing));
                case NONE -> {}
            }
        }
    }

    /** A request with two API keys has two buckets under one name; the tighter one is shown. */
    static List<Quota> listed(List<Verdict> verdicts) {
        List<Quota> quotas = new ArrayList<>(3);
        for (int v = 0; v < verdicts.size(); v++) {
            List<Claim> claims = verdicts.get(v).claims();
            for (int i = 0; i < claims.size(); i++) {
                if (claims.get(i).allowance().role == Allowance.Role.LISTED) {
                    Quota quota = verdicts.get(v).quota(i);
                    int same = quotas.size() - 1;
                    while (same >= 0 && !quotas.get(same).allowance().label.equals(quota.allowance().label)) {
                        same--;
                    }
                    if (same < 0) {
                        quotas.add(quota);
                    } else if (quota.refuses()
                            || quota.remaining() < quotas.get(same).remaining()) {
                        quotas.set(same, quota);
                    }
                }
            }
        }
        return quotas;
    }

    private String policyItems(List<Quota> quotas) {
        String items = "";
        for (int i = 0; i < quotas.size(); i++) {
            items = joined(items, quotas.get(i).allowance().policyItem, quotas.get(i));
        }
        return items;
    }

    private String items(List<Quota> quotas, boolean draft12) {
        String items = "";
        for (int i = 0; i < quotas.size(); i++) {
            Quota quota = quotas.get(i);
            String label = quota.allowance().label;
            long remaining = fieldInteger(quota.remaining());
            long cost = quota.claim().price().units();
            String item;
            if (quota.allowance().isConcurrent() && !quota.refuses()) {
                item = "\"" + label + (draft12 ? "\";a=" : "\";r=") + remaining;
            } else if (draft12) {
                item = "\"" + label + "\";a=" + remaining + ";w=" + quota.secondsFor(quota.remaining())
                        + (cost == 1 ? "" : ";c=" + fieldInteger(cost));
            } else {
                item = "\"" + label + "\";r=" + remaining + ";t=" + quota.secondsFor(quota.remaining());
            }
            items = joined(items, item, quota);
        }
        return items;
    }

    private String joined(String items, String item, Quota quota) {
        String whole = partitionKeys == null ? item : item + ";pk=:" + partitionKeys.of(quota.claim()) + ":";
        return items.isEmpty() ? whole : items + ", " + whole;
    }

    /** The least that remains, at the pace of the slowest limit. Places are shown only if there is nothing else. */
    private List<Header> summary(List<Quota> quotas, long retrySeconds, Dialect dialect) {
        Quota least = Collections.min(
                quotas,
                Comparator.<Quota, Boolean>comparing(quota -> quota.allowance().isConcurrent())
                        .thenComparingLong(Quota::remaining));
        long seconds = retrySeconds;
        for (Quota quota : retrySeconds > 0 ? List.<Quota>of() : quotas) {
            if (quota.allowance().policy.countsBytes()
                            == least.allowance().policy.countsBytes()
                    && (least.remaining() > 0 || quota.remaining() == 0)) {
                seconds = Math.max(seconds, quota.secondsFor(least.remaining()));
            }
        }
        Limit limit = least.allowance().limit;
        List<String> names = dialect.fieldNames();
        long reset = dialect == Dialect.DRAFT_6 ? seconds : (clock.millis() + 999) / 1000 + seconds;
        List<Header> fields = new ArrayList<>(4);
        fields.add(new Header(names.get(0), String.valueOf(fieldInteger(limit.quota()))));
        fields.add(new Header(names.get(1), String.valueOf(fieldInteger(least.remaining()))));
        fields.add(new Header(names.get(2), String.valueOf(reset)));
        if (dialect == Dialect.DRAFT_6) {
            fields.add(new Header(
                    names.get(3),
                    fieldInteger(limit.quota()) + ";w=" + limit.window().toSeconds()));
        }
        return fields;
    }

    private static long fieldInteger(long value) {
        return Math.min(value, Allowance.MAX_FIELD_INTEGER);
    }
}
