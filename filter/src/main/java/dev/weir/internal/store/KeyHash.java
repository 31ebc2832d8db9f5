package dev.weir.internal.store;

/**
 * Folds the parts of an identity into a 64-bit key. A client that picks its own parts cannot hit another's key, and
 * text never collides with an address.
 */
public interface KeyHash {
    /** The key of no parts, from which every key starts. */
    long EMPTY = 1;

    /** Whether another process gets the same keys. */
    boolean isPortable();

    long add(long key, String text);

    long add(long key, long high, long low);
}
