/** Weir, set up for the benchmarks through its public API alone. */
@NullMarked
package dev.weir.bench.subject;

import org.jspecify.annotations.NullMarked;
