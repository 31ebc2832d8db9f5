package dev.weir.internal.engine;

import dev.weir.internal.decide.Limiting;
import java.util.function.Function;

/** What an annotation stands for. It follows changes to the configuration. Made by {@link Engine}. */
public final class Target {
    final Function<RuleBook, Limiting> in;

    Target(Function<RuleBook, Limiting> in) {
        this.in = in;
    }
}
