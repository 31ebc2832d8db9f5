package dev.weir.internal.decide;

import static java.util.Objects.requireNonNull;

import dev.weir.Outcome;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** One rule's decisions on this node. */
public final class Tally {
    private final Map<Outcome, LongAdder> refusals = new EnumMap<>(Outcome.class);
    final LongAdder allowed = new LongAdder();
    private final LongAdder dryRunRefusals = new LongAdder();

    public Tally() {
        EnumSet.complementOf(EnumSet.of(Outcome.ALLOWED)).forEach(outcome -> refusals.put(outcome, new LongAdder()));
    }

    void refused(Outcome outcome, boolean dryRun) {
        (dryRun ? dryRunRefusals : requireNonNull(refusals.get(outcome))).increment();
    }

    /** The counters by the name under which they are published. */
    public Map<String, LongAdder> byOutcome() {
        Map<String, LongAdder> counters = new LinkedHashMap<>();
        counters.put("allowed", allowed);
        refusals.forEach((outcome, count) -> counters.put(outcome.name().toLowerCase(Locale.ROOT), count));
        counters.put("dry_run_refused", dryRunRefusals);
        return counters;
    }
}
