package dev.weir.internal.reply;

import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the weighted lists of {@code Accept} and {@code Accept-Language}. */
final class Preferences {
    private static final int MAX_ITEMS = 32;

    private Preferences() {}

    /** The choice that the heaviest item stands for, the earlier one winning a tie; null if no item stands for one. */
    static <T> @Nullable T best(String header, Function<String, @Nullable T> choiceOf) {
        T best = null;
        double bestWeight = 0;
        int start = 0;
        for (int items = 0; items < MAX_ITEMS && start < header.length() && bestWeight < 1; items++) {
            int comma = header.indexOf(',', start);
            String item =
                    header.substring(start, comma < 0 ? header.length() : comma).toLowerCase(Locale.ROOT);
            start = comma < 0 ? header.length() : comma + 1;
            int semicolon = item.indexOf(';');
            T choice = choiceOf.apply((semicolon < 0 ? item : item.substring(0, semicolon)).strip());
            double weight = choice == null ? 0 : weight(item);
            if (weight > bestWeight) {
                best = choice;
                bestWeight = weight;
            }
        }
        return best;
    }

    private static double weight(String item) {
        int at = item.lastIndexOf("q=");
        try {
            return at < 0 ? 1 : Double.parseDouble(item.substring(at + 2));
        } catch (NumberFormatException e) {
            return 0;
        }
    }
}
