package dev.weir.internal.decide;

import dev.weir.internal.request.Caller;

/** Something that limits requests: a rule, or one of the form endpoints. */
public interface Limiting {
    /** Adds what the request owes to the verdict, or refuses it outright. */
    void claim(Caller caller, Verdict verdict);

    Policy policy();
}
