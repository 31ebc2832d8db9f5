package dev.weir.internal.decide;

/** Something that limits requests: a rule, or one of the form endpoints. */
public interface Limiting {
    /** Adds what the request owes to the bill, or refuses it outright. */
    void claim(Caller caller, Bill bill);

    Policy policy();

    /** Whether it may read the principal. */
    boolean needsPrincipal();
}
