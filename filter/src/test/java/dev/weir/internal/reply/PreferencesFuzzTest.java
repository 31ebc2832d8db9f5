package dev.weir.internal.reply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.Noise;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PreferencesFuzzTest {
    @Provide
    Arbitrary<String> noise() {
        return Noise.of("ko", "text/html", ";", ";q=", "q", "=", "0", "1", "9999", ".", "-", "NaN", " ", "\"");
    }

    @Provide
    Arbitrary<List<Integer>> thousandths() {
        return Arbitraries.integers().between(0, 1000).list().ofMinSize(1).ofMaxSize(32);
    }

    @Property(seed = "1", tries = 3000)
    void noItemOutweighsAFullOneOrHidesTheNext(@ForAll("noise") String noise) {
        String item = "other;" + noise.replace(",", "");

        assertThat(Preferences.best("wanted," + item, Function.identity())).isEqualTo("wanted");
        assertThat(Preferences.best(item + ",wanted", Function.identity())).isIn("other", "wanted");
    }

    @Property(seed = "2")
    void theFirstOfTheHeaviestItemsWinsUnlessItWeighsNothing(@ForAll("thousandths") List<Integer> weights) {
        String header = IntStream.range(0, weights.size())
                .mapToObj(i -> i + ";q=" + weights.get(i) / 1000.0)
                .collect(Collectors.joining(", "));
        int heaviest = Collections.max(weights);

        Integer best = Preferences.best(header, Integer::valueOf);

        assertThat(best).isEqualTo(heaviest == 0 ? null : weights.indexOf(heaviest));
    }
}
