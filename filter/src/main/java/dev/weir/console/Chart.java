package dev.weir.console;

import dev.weir.internal.adapter.Overview.Traffic;
import java.util.List;
import java.util.stream.IntStream;

/** A rule's last hour: a bar for each minute, with the refused requests on top of those that passed. */
final class Chart {
    private static final int HEIGHT = 32;
    private static final int PITCH = 4;

    private Chart() {}

    static Html of(Traffic traffic) {
        List<Long> passed = traffic.passed();
        List<Long> refused = traffic.refused();
        long peak = IntStream.range(0, passed.size())
                .mapToLong(i -> passed.get(i) + refused.get(i))
                .max()
                .orElse(0);
        if (peak == 0) {
            return Html.of("<span class=\"muted\">No requests</span>");
        }
        StringBuilder lower = new StringBuilder();
        StringBuilder upper = new StringBuilder();
        for (int i = 0; i < passed.size(); i++) {
            long height = height(passed.get(i), peak);
            lower.append(bar(i, 0, height));
            upper.append(bar(i, height, height(refused.get(i), peak)));
        }
        return Html.of(
                """
                <svg viewBox="0 -2 {} {}" preserveAspectRatio="none" role="img" aria-label="At most {} in a minute">
                <path class="passed" d="{}"/><path class="refused" d="{}"/></svg>
                <small><span class="passed">{} passed</span> <span class="refused">{} {}</span></small>""",
                passed.size() * PITCH,
                HEIGHT + 2,
                Words.count(peak, "request"),
                lower,
                upper,
                total(passed),
                total(refused),
                traffic.rule().dryRun() ? "would be refused" : "refused");
    }

    /** Rounds up, so that a single request shows. */
    private static long height(long count, long peak) {
        return (count * HEIGHT + peak - 1) / peak;
    }

    private static String bar(int minute, long from, long height) {
        return height == 0 ? "" : "M" + minute * PITCH + " " + (HEIGHT - from) + "h3v-" + height + "h-3z";
    }

    private static String total(List<Long> counts) {
        return Words.count(counts.stream().mapToLong(Long::longValue).sum());
    }
}
