package dev.weir.internal.store;

import java.security.SecureRandom;

/**
 * Evaluates the identity as a polynomial at a secret point, modulo the prime 2^61 - 1. Two identities of n words
 * collide with probability n / 2^61 however they were chosen, at a fraction of a digest's cost. The secret never
 * leaves the process, so this serves the in-process store alone.
 */
final class PolynomialHash implements KeyHash {
    private static final long PRIME = (1L << 61) - 1;
    private static final long HALF = 0xFFFF_FFFFL;

    // The top bits of a word say what it is, so that different identities never give the same words.
    private static final long FULL_WORD = 1L << 56;
    private static final long BEFORE_WIDE_CHAR = 1L << 57;
    private static final long END_OF_TEXT = 2L << 57;
    private static final long SHORT_NUMBERS = 3L << 57;
    private static final long LONG_NUMBERS = 4L << 57;

    private final long point = new SecureRandom().nextLong(1L << 32, PRIME);

    @Override
    public boolean isPortable() {
        return false;
    }

    @Override
    public long add(long key, String text) {
        long sum = key;
        long word = 1;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 0xFF) {
                sum = step(step(sum, word | BEFORE_WIDE_CHAR), c);
                word = 1;
            } else {
                word = word << 8 | c;
                if (word >= FULL_WORD) {
                    sum = step(sum, word);
                    word = 1;
                }
            }
        }
        return step(sum, word | END_OF_TEXT);
    }

    @Override
    public long add(long key, long high, long low) {
        if (high == 0 && low >>> 56 == 0) {
            return step(key, low | SHORT_NUMBERS);
        }
        long sum = step(step(key, high >>> 32 | LONG_NUMBERS), high & HALF);
        return step(step(sum, low >>> 32), low & HALF);
    }

    /** Both arguments are below 2^61 + 4 and so is the result; reducing further would gain nothing. */
    private long step(long sum, long word) {
        long factor = sum + word;
        long low = factor * point;
        long folded = (low & PRIME) + (Math.multiplyHigh(factor, point) << 3 | low >>> 61);
        return (folded & PRIME) + (folded >>> 61);
    }
}
