package dev.weir.internal.config;

/** What a request costs under a rule. */
public sealed interface Cost {
    record Fixed(long units) implements Cost {}

    /** @param ifUnknown what is reserved up front for a body of unknown length, which is then measured */
    record ContentBytes(long ifUnknown) implements Cost {}

    record Computed(String function) implements Cost {}

    /** A fixed cost has to fit the quota, which is the smallest of the rule's. */
    static Cost read(Values values, String rule, long quota) {
        String unknownKey = rule + "unknown-length-cost";
        long ifUnknown = values.get(unknownKey, "1", text -> Values.wholeNumber(text, 1, quota));
        Cost cost = values.get(rule + "cost", "1", text -> {
            String[] parts = text.split(" ?: ?", 2);
            if (text.equalsIgnoreCase("content-bytes")) {
                return new ContentBytes(ifUnknown);
            } else if (parts.length == 2 && parts[0].equalsIgnoreCase("function")) {
                return new Computed(parts[1]);
            } else if (text.matches("[\\d_]+")) {
                return new Fixed(Values.wholeNumber(text, 1, quota));
            }
            throw new IllegalArgumentException("expected a whole number, content-bytes or function:NAME");
        });
        if (values.has(unknownKey) && !(cost instanceof ContentBytes)) {
            throw values.wrong(unknownKey, "it applies only with cost = content-bytes");
        }
        return cost;
    }
}
