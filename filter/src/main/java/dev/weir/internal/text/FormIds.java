package dev.weir.internal.text;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;

/** When no provider says otherwise, ids that an application is likely to read as one form are one form. */
public final class FormIds {
    private FormIds() {}

    /** Ignores letter case and how accents are composed, and writes an integer by its value. */
    public static String canonical(String id) {
        String folded = isAscii(id) ? id.toLowerCase(Locale.ROOT) : fold(id);
        int digits = folded.startsWith("+") || folded.startsWith("-") ? 1 : 0;
        for (int i = digits; i < folded.length(); i++) {
            if (!Character.isDigit(folded.charAt(i))) {
                return folded;
            }
        }
        return folded.length() > digits ? new BigInteger(folded).toString() : folded;
    }

    /** Lower case alone would keep a final sigma or a sharp s apart from its other spellings. */
    private static String fold(String id) {
        String folded = Normalizer.normalize(id, Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    private static boolean isAscii(String id) {
        for (int i = 0; i < id.length(); i++) {
            if (id.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}
