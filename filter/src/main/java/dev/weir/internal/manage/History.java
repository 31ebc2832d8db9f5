package dev.weir.internal.manage;

import dev.weir.internal.adapter.Gate.Counter;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each rule's decisions on this node, by the minute, for an hour. It samples the counters, so requests do no more. */
final class History {
    static final int MINUTES = 60;

    private static final class Sampled {
        final Counter counter;
        long seen;

        Sampled(Counter counter) {
            this.counter = counter;
        }
    }

    private final InstantSource clock;
    private final List<Sampled> counters = new ArrayList<>();

    /** For each rule that has had traffic: the minutes of passes, the oldest first, and then those of refusals. */
    private final Map<String, long[]> byRule = new HashMap<>();

    private long minute;

    History(InstantSource clock) {
        this.clock = clock;
    }

    synchronized void watch(Counter counter) {
        counters.add(new Sampled(counter));
    }

    /** What has been counted since the last sample goes to the present minute. */
    synchronized void sample() {
        long now = Math.max(clock.millis() / 60_000, minute);
        int gone = (int) Math.min(now - minute, MINUTES);
        minute = now;
        for (long[] counts : byRule.values()) {
            for (int start = 0; start < counts.length; start += MINUTES) {
                System.arraycopy(counts, start + gone, counts, start, MINUTES - gone);
                Arrays.fill(counts, start + MINUTES - gone, start + MINUTES, 0);
            }
        }
        for (Sampled sampled : counters) {
            long total = sampled.counter.count().getAsLong();
            if (total > sampled.seen) {
                long[] counts = byRule.computeIfAbsent(sampled.counter.rule(), rule -> new long[2 * MINUTES]);
                counts[(sampled.counter.outcome().equals("allowed") ? 1 : 2) * MINUTES - 1] += total - sampled.seen;
                sampled.seen = total;
            }
        }
    }

    synchronized Map<String, long[]> read() {
        sample();
        Map<String, long[]> copy = new HashMap<>();
        byRule.forEach((rule, counts) -> copy.put(rule, counts.clone()));
        return copy;
    }
}
