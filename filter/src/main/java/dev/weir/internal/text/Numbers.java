package dev.weir.internal.text;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whole numbers such as {@code 1000}, {@code 1_000} or {@code 1.5k}. */
public final class Numbers {
    /** A point needs the k, and at most two decimals: in much of the world, 1.000 is a thousand. */
    private static final Pattern FORM = Pattern.compile("(-?\\d{1,18})|(\\d{1,15}(?:\\.\\d{1,2})?)[kK]");

    private Numbers() {}

    public static long parse(String text) {
        Matcher matcher = FORM.matcher(text.replace("_", ""));
        if (!matcher.matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a whole number; expected one such as 1000, 1_000 or 10k");
        }
        return matcher.group(1) != null
                ? Long.parseLong(matcher.group(1))
                : new BigDecimal(matcher.group(2)).movePointRight(3).longValueExact();
    }

    public static long parse(String text, long least, long most) {
        if (!FORM.matcher(text.replace("_", "")).matches() || parse(text) < least || parse(text) > most) {
            throw new IllegalArgumentException(
                    "expected a whole number from " + least + (most == Long.MAX_VALUE ? " on" : " to " + most));
        }
        return parse(text);
    }
}
