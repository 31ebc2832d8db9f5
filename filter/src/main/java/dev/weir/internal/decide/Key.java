package dev.weir.internal.decide;

import dev.weir.internal.request.Address;
import dev.weir.internal.store.KeyHash;
import java.util.List;
import java.util.stream.Collectors;

/** Who is counted. {@code toString} gives the text that code would pass for it. */
public sealed interface Key {
    String SEPARATOR = " + ";

    /** Above any real token, and it bounds the work of hashing. */
    int MAX_LENGTH = 8192;

    /** Continues a key with this one's parts. */
    long addTo(long key, KeyHash hash);

    default long hashWith(KeyHash hash) {
        return addTo(KeyHash.EMPTY, hash);
    }

    boolean isTooLong();

    record Ip(Address address) implements Key {
        @Override
        public long addTo(long key, KeyHash hash) {
            return hash.add(key, address.high(), address.low());
        }

        @Override
        public boolean isTooLong() {
            return false;
        }

        @Override
        public String toString() {
            return address.toString();
        }
    }

    record Word(String text) implements Key {
        @Override
        public long addTo(long key, KeyHash hash) {
            return hash.add(key, text);
        }

        @Override
        public boolean isTooLong() {
            return text.length() > MAX_LENGTH;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    record Joined(List<Key> parts) implements Key {
        @Override
        public long addTo(long key, KeyHash hash) {
            long sum = key;
            for (Key part : parts) {
                sum = part.addTo(sum, hash);
            }
            return sum;
        }

        @Override
        public boolean isTooLong() {
            return parts.stream().anyMatch(Key::isTooLong);
        }

        @Override
        public String toString() {
            return parts.stream().map(Key::toString).collect(Collectors.joining(SEPARATOR));
        }
    }
}
