package dev.weir.testing;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Text for fuzzing a parser. */
public final class Noise {
    private Noise() {}

    /** Runs of the grammar's own pieces, which get far into a parser, with now and then any character. */
    public static Arbitrary<String> of(String... pieces) {
        return Arbitraries.frequencyOf(
                        Tuple.of(30, Arbitraries.of(pieces)),
                        Tuple.of(1, Arbitraries.chars().all().map(String::valueOf)))
                .list()
                .ofMaxSize(10)
                .map(list -> String.join("", list));
    }

    /** One of the samples, with a stretch of it replaced by a little noise. */
    public static Arbitrary<String> in(List<String> samples, Arbitrary<String> noise) {
        return Combinators.combine(
                        Arbitraries.of(samples),
                        Arbitraries.integers().between(0, 60),
                        Arbitraries.integers().between(0, 3),
                        noise,
                        Arbitraries.integers().between(0, 20))
                .as((sample, position, cut, inserted, kept) -> {
                    int at = position % (sample.length() + 1);
                    return sample.substring(0, at)
                            + inserted.substring(0, Math.min(kept, inserted.length()))
                            + sample.substring(Math.min(at + cut, sample.length()));
                });
    }
}
