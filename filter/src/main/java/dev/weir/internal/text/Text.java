package dev.weir.internal.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Words as people type them, and as messages quote them. */
public final class Text {
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\uFEFF\\u200B]+");
    private static final int MAX_QUOTED = 200;

    private Text() {}

    /** Makes each run of spaces of any kind one plain space, and drops those at the ends. */
    public static String tidy(String text) {
        return SPACES.matcher(text).replaceAll(" ").strip();
    }

    /** The items of a comma-separated list. */
    public static List<String> items(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(Text::tidy)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Quotes a value so that it cannot forge or flood a log line. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().limit(MAX_QUOTED).forEach(c -> {
            int type = Character.getType(c);
            if (Character.isISOControl(c)
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                quoted.append(String.format("\\u%04x", c));
            } else {
                quoted.appendCodePoint(c);
            }
        });
        return quoted.append(text.codePointCount(0, text.length()) > MAX_QUOTED ? "...\"" : "\"")
                .toString();
    }

    /** The candidate that the fewest edits turn the text into. */
    public static Optional<String> nearest(String text, Collection<String> candidates) {
        return candidates.stream().sorted().min(Comparator.comparingInt(candidate -> distance(text, candidate)));
    }

    /** How many letters have to be added, dropped or replaced. */
    public static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= Math.min(from.length(), MAX_QUOTED); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
