package dev.weir.internal.adapter;

import dev.weir.Health;
import dev.weir.RuleSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes say of themselves.
 *
 * @param enabled false if nothing is limited on this node
 * @param rules this node's, with the traffic of all nodes
 * @param nodes this one first
 */
public record Overview(
        String namespace, boolean enabled, boolean listsRefusals, List<Traffic> rules, List<Node> nodes) {
    /** One count for each minute of the last hour, the oldest first. A dry run's refusals count as refused. */
    public record Traffic(RuleSummary rule, List<Long> passed, List<Long> refused) {}

    /**
     * One running limiter.
     *
     * @param rules a fingerprint, which is the same on nodes with the same rules
     * @param health null if it did not answer
     */
    public record Node(String name, String rules, @Nullable Health health) {}
}
