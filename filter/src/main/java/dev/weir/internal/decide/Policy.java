package dev.weir.internal.decide;

import dev.weir.Limit;
import dev.weir.internal.config.Cost;
import dev.weir.internal.config.RuleSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule's limits have in common.
 *
 * @param rule null for the forms
 */
public record Policy(
        String name, Tally tally, boolean dryRun, @Nullable RuleSettings rule) {
    public boolean countsBytes() {
        return rule != null && rule.cost() instanceof Cost.ContentBytes;
    }

    /** Whether the rule has a cost of its own, which the real one may replace. */
    public boolean estimatesCost() {
        return rule != null && !countsBytes() && !rule.cost().equals(new Cost.Fixed(1));
    }

    boolean countsFailures() {
        return rule != null && rule.countsFailures();
    }

    boolean confirmsAfter() {
        return rule != null && rule.confirmsAfter();
    }

    /** A dry run has buckets of its own, so that it cannot touch what is enforced, on this node or another. */
    String bucketName(String purpose) {
        return (dryRun ? "dry-run " : "") + purpose;
    }

    /** Each limit is listed under the label, and with its window if there are several. */
    Allowance[] allowances(String purpose, String label, List<Limit> limits, Allowance.Role role) {
        boolean several = limits.stream()
                        .filter(limit -> limit.kind() != Limit.Kind.CONCURRENT)
                        .distinct()
                        .count()
                > 1;
        return limits.stream()
                .distinct()
                .map(limit -> Allowance.of(this, purpose, limit, label, several, role))
                .toArray(Allowance[]::new);
    }

    @Nullable
    Allowance unlisted(String purpose, String label, @Nullable Limit limit, Allowance.Role role) {
        return limit == null ? null : Allowance.of(this, purpose, limit, label, false, role);
    }
}
