package dev.weir.internal.reply;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the weighted lists of {@code Accept} and {@code Accept-Language}. */
final class Preferences {
    private static final int MAX_ITEMS = 32;
    private static final int FULL = 1000;
    private static final Pattern WEIGHT = Pattern.compile(";\\s*+q\\s*+=\\s*+([01]?)(?:\\.(\\d{0,3}))?");

    private Preferences() {}

    /** The choice that the heaviest item stands for, the earlier one winning a tie; null if no item stands for one. */
    static <T> @Nullable T best(String header, Function<String, @Nullable T> choiceOf) {
        T best = null;
        int bestWeight = 0;
        int start = 0;
        for (int items = 0; items < MAX_ITEMS && start < header.length() && bestWeight < FULL; items++) {
            int comma = header.indexOf(',', start);
            String item =
                    header.substring(start, comma < 0 ? header.length() : comma).toLowerCase(Locale.ROOT);
            start = comma < 0 ? header.length() : comma + 1;
            int semicolon = item.indexOf(';');
            T choice = choiceOf.apply((semicolon < 0 ? item : item.substring(0, semicolon)).strip());
            int weight = choice == null ? 0 : weight(item);
            if (weight > bestWeight) {
                best = choice;
                bestWeight = weight;
            }
        }
        return best;
    }

    /** In thousandths. A weight that is no number counts as 0. */
    private static int weight(String item) {
        if (item.indexOf(';') < 0) {
            return FULL;
        }
        Matcher weight = WEIGHT.matcher(item);
        if (!weight.find() || weight.group(1).equals("1")) {
            return FULL;
        }
        return weight.group(2) == null ? 0 : Integer.parseInt((weight.group(2) + "000").substring(0, 3));
    }
}
