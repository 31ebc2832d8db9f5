package dev.weir.internal.decide;

import dev.weir.internal.store.Step;
import dev.weir.internal.work.Bulkhead;
import dev.weir.spi.RefusalListener;
import java.util.List;

/** Counts each decision, and lists a refusal and tells the application's listeners of it. */
public final class Reporter {
    private final List<Bulkhead<RefusalListener>> listeners;
    private final RefusalList refusals;

    public Reporter(List<RefusalListener> listeners, RefusalList refusals) {
        this.refusals = refusals;
        this.listeners = listeners.stream()
                .map(listener -> new Bulkhead<>(listener, "A refusal listener", "so it has missed a refusal"))
                .toList();
    }

    void report(Verdict verdict) {
        if (!verdict.allowed()) {
            refused(verdict);
            return;
        }
        Tally counted = null;
        for (int i = 0; i < verdict.claims.size(); i++) {
            Allowance allowance = verdict.claims.get(i).allowance();
            if (allowance.role != Allowance.Role.GATE && allowance.policy.tally() != counted) {
                counted = allowance.policy.tally();
                counted.allowed.increment();
            }
        }
    }

    void wasReset(Step reset) {
        refusals.heardOf(reset);
    }

    private void refused(Verdict verdict) {
        Policy policy = verdict.denial().policy();
        policy.tally().refused(verdict.outcome(), policy.dryRun());
        refusals.add(verdict);
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).call(listener -> {
                listener.refused(verdict.refusal());
                return true;
            });
        }
    }
}
