package dev.weir.internal.decide;

import dev.weir.Limit;
import dev.weir.internal.store.Meter;
import dev.weir.internal.text.Durations;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule's limits have in common.
 *
 * @param failureStatuses null if every request counts
 */
public record Policy(
        String name,
        Tally tally,
        boolean dryRun,
        boolean countsBytes,
        @Nullable BitSet failureStatuses) {
    /** A dry run has buckets of its own, so that it cannot touch what is enforced, on this node or another. */
    Meter meter(String purpose, Limit limit) {
        return Meter.named((dryRun ? "dry-run " : "") + purpose, limit.quota(), limit.window());
    }

    /** Each limit is listed under the label, and with its window if there are several. */
    List<Allowance> allowances(String purpose, String label, List<Limit> limits, boolean listed) {
        return limits.stream()
                .distinct()
                .map(limit -> new Allowance(
                        this,
                        meter(purpose, limit),
                        limits.size() == 1 ? label : label + "-" + Durations.format(limit.window()),
                        listed ? Allowance.Role.LISTED : Allowance.Role.PRIVATE))
                .toList();
    }

    @Nullable
    Allowance unlisted(String purpose, @Nullable Limit limit, Allowance.Role role) {
        return limit == null ? null : new Allowance(this, meter(purpose, limit), name, role);
    }
}
