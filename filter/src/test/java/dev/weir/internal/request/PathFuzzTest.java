package dev.weir.internal.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.Noise;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PathFuzzTest {
    @Provide
    Arbitrary<String> noise() {
        return Noise.of("/", "/a", "{", "}", "/{x}", "*", "%", "%7B", "%2F", "%2A", "%25", ".", "+", " ")
                .map(rest -> "/" + rest);
    }

    @Provide
    Arbitrary<List<String>> patterns() {
        return paths("/a", "/b", "/*", "/{}").map(PathFuzzTest::numbered).list().ofMaxSize(8);
    }

    @Provide
    Arbitrary<String> requests() {
        return paths("/a", "/b", "/ab", "/*", "/{p0}");
    }

    @Property(seed = "1", tries = 3000)
    void aPatternIsRejectedOrMatchesItsOwnSegments(@ForAll("noise") String text) {
        PathPattern pattern;
        try {
            pattern = PathPattern.parse(text);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("is not a path");
            return;
        }
        PathIndex<String> index = new PathIndex<>();
        index.add(pattern, text);

        assertThat(index.find(pattern.segments())).containsExactly(text);
        assertThat(pattern.parameters(pattern.segments()))
                .allSatisfy((name, value) -> assertThat(value).isEqualTo("{" + name + "}"));
    }

    @Property(seed = "2")
    void theIndexFindsWhatRegularExpressionsDo(
            @ForAll("patterns") List<String> patterns, @ForAll("requests") String path) {
        PathIndex<String> index = new PathIndex<>();
        patterns.forEach(pattern -> index.add(PathPattern.parse(pattern + "/"), pattern));

        assertThat(index.find(PathPattern.split(path)))
                .containsExactlyInAnyOrderElementsOf(patterns.stream()
                        .filter(pattern -> path.matches(
                                pattern.replaceFirst("/\\*$", "(/.+)?").replaceAll("\\*|\\{\\w+}", "[^/]+")))
                        .toList());
    }

    private static Arbitrary<String> paths(String... segments) {
        return Arbitraries.of(segments).list().ofMaxSize(4).map(list -> String.join("", list));
    }

    /** Names each parameter after its position. */
    private static String numbered(String pattern) {
        return Pattern.compile("\\{}").matcher(pattern).replaceAll(found -> "{p" + found.start() + "}");
    }
}
