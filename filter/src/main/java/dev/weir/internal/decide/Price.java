package dev.weir.internal.decide;

/**
 * What a request costs under one rule.
 *
 * @param units for a body that is to be measured, what is reserved for it
 */
public record Price(long units, Kind kind) {
    static final Price ONE = new Price(1, Kind.UNIT);

    public enum Kind {
        /** The rule has no cost. */
        UNIT,
        WEIGHTED,
        MEASURED
    }
}
