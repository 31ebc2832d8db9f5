package dev.weir.internal.reply;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.config.Dialect;
import dev.weir.internal.config.ResponseSettings;
import dev.weir.internal.decide.Claim;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the quota fields in the configured dialects. */
final class QuotaFields {
    private final List<Dialect> dialects;
    private final @Nullable PartitionKeys partitionKeys;
    private final InstantSource clock;

    QuotaFields(ResponseSettings settings, InstantSource clock) {
        String secret = settings.partitionSecret();
        this.dialects = settings.dialects();
        this.partitionKeys = secret == null ? null : new PartitionKeys(secret);
        this.clock = clock;
    }

    /** @param verdicts one refusal, or all of a request's passes */
    void write(List<Verdict> verdicts, List<Header> headers) {
        List<Quota> quotas = listed(verdicts);
        if (quotas.isEmpty()) {
            return;
        }
        for (Dialect dialect : dialects) {
            switch (dialect) {
                case DRAFT_11, DRAFT_12 -> writeItems(quotas, dialect == Dialect.DRAFT_12, headers);
                case DRAFT_6, X_RATELIMIT -> writeSummary(quotas, verdicts.get(0), dialect, headers);
                case NONE -> {}
            }
        }
    }

    /** A request with two API keys has two buckets under one name; the tighter one is shown. */
    private static List<Quota> listed(List<Verdict> verdicts) {
        List<Quota> quotas = new ArrayList<>(3);
        for (Verdict verdict : verdicts) {
            for (Claim claim = verdict.firstClaim(); claim != null; claim = claim.following) {
                if (claim.isListedIn(verdict.outcome())) {
                    Quota quota = Quota.of(claim);
                    int same = indexOf(claim.allowance.label, quotas);
                    if (same < 0) {
                        quotas.add(quota);
                    } else if (quota.remaining() < quotas.get(same).remaining()) {
                        quotas.set(same, quota);
                    }
                }
            }
        }
        return quotas;
    }

    private static int indexOf(String label, List<Quota> quotas) {
        int index = quotas.size() - 1;
        while (index >= 0 && !quotas.get(index).claim().allowance.label.equals(label)) {
            index--;
        }
        return index;
    }

    private void writeItems(List<Quota> quotas, boolean draft12, List<Header> headers) {
        String policies = "";
        String items = "";
        for (Quota inRequests : quotas) {
            Quota quota = draft12 ? inRequests.inUnits() : inRequests;
            Claim claim = quota.claim();
            String partition = partitionKeys == null ? "" : ";pk=:" + partitionKeys.of(claim) + ":";
            String policy = partition.isEmpty() ? claim.allowance.policyItem : claim.allowance.policyItem + partition;
            String item = draft12
                    ? "\"" + claim.allowance.label + "\";a=" + Claim.fieldInteger(quota.remaining()) + ";w="
                            + quota.seconds() + (claim.cost == 1 ? "" : ";c=" + Claim.fieldInteger(claim.cost))
                            + partition
                    : "\"" + claim.allowance.label + "\";r=" + Claim.fieldInteger(quota.remaining()) + ";t="
                            + quota.seconds() + partition;
            policies = policies.isEmpty() ? policy : policies + ", " + policy;
            items = items.isEmpty() ? item : items + ", " + item;
        }
        headers.add(new Header("RateLimit-Policy", policies));
        headers.add(new Header("RateLimit", items));
    }

    private void writeSummary(List<Quota> quotas, Verdict verdict, Dialect dialect, List<Header> headers) {
        Quota summary = Quota.summary(quotas);
        Meter meter = summary.claim().meter;
        long quota = Claim.fieldInteger(meter.quota());
        long reset =
                verdict.allowed() ? summary.seconds() : verdict.retryAfter().toSeconds();
        List<String> names = dialect.fieldNames();
        headers.add(new Header(names.get(0), String.valueOf(quota)));
        headers.add(new Header(names.get(1), String.valueOf(Claim.fieldInteger(summary.remaining()))));
        if (dialect == Dialect.DRAFT_6) {
            headers.add(new Header(names.get(2), String.valueOf(reset)));
            headers.add(new Header(names.get(3), quota + ";w=" + Charge.seconds(meter.windowNanos())));
        } else {
            headers.add(new Header(names.get(2), String.valueOf((clock.millis() + 999) / 1000 + reset)));
        }
    }
}
