package dev.weir.internal.share;

import dev.weir.internal.store.Meter;
import java.util.Arrays;

/** A growing list of the 64-bit words of which every message is made. */
final class Words {
    private long[] words;
    private int size;

    Words(int expectedSize) {
        words = new long[expectedSize];
    }

    Words add(long word) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size + 8);
        }
        words[size++] = word;
        return this;
    }

    Words add(Meter meter) {
        return add(meter.id()).add(meter.quota()).add(meter.window());
    }

    int size() {
        return size;
    }

    void keepFirst(int count) {
        size = count;
    }

    long[] toArray() {
        return size == words.length ? words : Arrays.copyOf(words, size);
    }
}
