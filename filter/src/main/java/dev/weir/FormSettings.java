package dev.weir;

import dev.weir.internal.text.Durations;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** How often one visitor may submit a form. {@code toString} gives the text that {@link #parse} reads. */
public sealed interface FormSettings permits Preset, Custom {
    /** The limits for one visitor address on one form. */
    List<Limit> limits();

    /**
     * Reads {@code standard}, {@code relaxed}, {@code strict} or {@code custom N/W [cap M/1m]}.
     *
     * @throws IllegalArgumentException with a message fit to show to the form's owner
     */
    static FormSettings parse(String text) {
        String tidy = Text.tidy(text);
        for (Preset preset : Preset.values()) {
            if (preset.toString().equalsIgnoreCase(tidy)) {
                return preset;
            }
        }
        if (!tidy.toLowerCase(Locale.ROOT).startsWith("custom ")) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a form setting; expected standard, relaxed,"
                    + " strict, or custom numbers such as: custom 10/1h cap 100/1m");
        }
        String[] parts = tidy.substring("custom ".length()).split("(?i),? cap ", 2);
        OptionalLong cap = parts.length == 1 ? OptionalLong.empty() : Limit.read(parts[1], FormSettings::cap);
        return Limit.read(parts[0], (limit, per) -> new Custom(limit, Durations.parse(per), cap));
    }

    private static OptionalLong cap(long submissions, String per) {
        Duration window = Durations.parse(per);
        if (!window.equals(Duration.ofMinutes(1))) {
            throw new IllegalArgumentException(
                    "The cap is counted per minute, such as cap 100/1m, not per " + Durations.format(window) + ".");
        }
        return OptionalLong.of(submissions);
    }
}
