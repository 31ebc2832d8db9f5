package dev.weir.internal.decide;

import dev.weir.internal.text.ThrottledLog;
import dev.weir.spi.RefusalListener;
import java.util.List;

/** Counts each decision, and tells the application's listeners of a refusal. */
final class Reporter {
    private final List<RefusalListener> listeners;
    private final ThrottledLog listenerFailures = new ThrottledLog();

    Reporter(List<RefusalListener> listeners) {
        this.listeners = List.copyOf(listeners);
    }

    void report(Verdict verdict) {
        if (verdict.allowed()) {
            Tally counted = null;
            for (Claim claim = verdict.first; claim != null; claim = claim.following) {
                if (!claim.gate && claim.allowance.policy.tally() != counted) {
                    counted = claim.allowance.policy.tally();
                    counted.allowed.increment();
                }
            }
        } else {
            refused(verdict);
        }
    }

    private void refused(Verdict verdict) {
        Policy policy = verdict.denial().policy;
        policy.tally().refused(verdict.outcome(), policy.dryRun());
        for (int i = 0; i < listeners.size(); i++) {
            try {
                listeners.get(i).refused(verdict.refusal());
            } catch (RuntimeException e) {
                listenerFailures.warn("A refusal listener failed.", e);
            }
        }
    }
}
