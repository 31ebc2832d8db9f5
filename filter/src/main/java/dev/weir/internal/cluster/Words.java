package dev.weir.internal.cluster;

import dev.weir.internal.store.Meter;
import java.util.Arrays;

/** A growing list of the 64-bit words of which every message is made. */
final class Words {
    private long[] words;
    private int size;

    Words(int expectedSize) {
        words = new long[expectedSize];
    }

    void add(long word) {
        reserve(1);
        words[size++] = word;
    }

    void add(long[] more) {
        reserve(more.length);
        System.arraycopy(more, 0, words, size, more.length);
        size += more.length;
    }

    void add(Meter meter) {
        add(meter.id());
        add(meter.quota());
        add(meter.windowNanos());
    }

    int size() {
        return size;
    }

    long[] toArray() {
        return size == words.length ? words : Arrays.copyOf(words, size);
    }

    private void reserve(int more) {
        if (size + more > words.length) {
            words = Arrays.copyOf(words, 2 * (size + more));
        }
    }
}
