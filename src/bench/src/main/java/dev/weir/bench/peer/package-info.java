/** The other limiters, each set up for speed and for the same work as Weir. */
@NullMarked
package dev.weir.bench.peer;

import org.jspecify.annotations.NullMarked;
