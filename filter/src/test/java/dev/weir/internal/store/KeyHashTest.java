package dev.weir.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeyHashTest {
    static Stream<KeyHash> hashes() {
        return Stream.of(new PolynomialHash(), new DigestHash());
    }

    /** Padding, word boundaries and wide characters are where an encoding could make two texts the same. */
    @ParameterizedTest
    @MethodSource("hashes")
    void everyShortTextAndEverySplitOfItHasItsOwnKey(KeyHash hash) {
        List<Long> keys = new ArrayList<>();
        List<String> texts = List.of("");
        for (int length = 0; length <= 8; length++) {
            for (String text : texts) {
                keys.add(hash.add(KeyHash.EMPTY, text));
                keys.add(hash.add(KeyHash.EMPTY, "a prefix." + text));
                keys.add(hash.add(hash.add(KeyHash.EMPTY, "a prefix."), text));
                for (int at = 0; at <= length; at++) {
                    keys.add(hash.add(hash.add(KeyHash.EMPTY, text.substring(0, at)), text.substring(at)));
                }
            }
            texts = texts.stream()
                    .flatMap(text -> Stream.of(0, 1, 0x100).map(c -> text + Character.toString(c)))
                    .toList();
        }
        for (long high : List.of(0L, 1L, 1L << 32, -1L)) {
            for (long low : List.of(0L, 1L, 0x100L, 1L << 56, -1L)) {
                keys.add(hash.add(KeyHash.EMPTY, high, low));
            }
        }

        assertThat(new HashSet<>(keys).size()).isEqualTo(keys.size());
    }
}
