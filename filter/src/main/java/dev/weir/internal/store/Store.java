package dev.weir.internal.store;

import org.jspecify.annotations.Nullable;

/** Where buckets live. */
public interface Store extends AutoCloseable {
    /** Turns identities into bucket keys, alike wherever the store's buckets are shared. */
    KeyHash keys();

    /** Runs the step, and returns a balance for each charge; or null if there was no answer. */
    Balance @Nullable [] apply(Step step);

    /** Whether the step would be answered without a round trip. */
    boolean answersAtOnce(Step step);

    /** The same buckets, for a rule that keeps nothing in a database and so may have quicker keys. */
    default Store forShortLimits() {
        return this;
    }

    /** Figures that are kept, so that reading them asks nobody. */
    StoreHealth health();

    @Override
    void close();
}
