/** What a limiter costs besides its decisions: memory and start-up time. */
@NullMarked
package dev.weir.bench.footprint;

import org.jspecify.annotations.NullMarked;
