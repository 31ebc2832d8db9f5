package dev.weir.internal.config;

import dev.weir.internal.text.Numbers;

/** What a request costs under a rule. */
public sealed interface Cost {
    record Fixed(long units) implements Cost {}

    /** For a body of unknown length, {@code ifUnknown} is reserved up front, and the body is then measured. */
    record ContentBytes(long ifUnknown) implements Cost {}

    record Computed(String function) implements Cost {}

    static Cost parse(String text) {
        String[] parts = text.split(" ?: ?", 2);
        if (text.equalsIgnoreCase("content-bytes")) {
            return new ContentBytes(1);
        } else if (parts.length == 2 && parts[0].equalsIgnoreCase("function")) {
            return new Computed(parts[1]);
        } else if (text.matches("-?\\d.*")) {
            return new Fixed(Numbers.parse(text, 1, Long.MAX_VALUE));
        }
        throw new IllegalArgumentException("expected a whole number, content-bytes or function:NAME");
    }
}
