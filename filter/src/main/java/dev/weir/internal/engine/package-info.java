/** A running limiter: its store, its present rules, and the two ways in, from code and from an HTTP adapter. */
@NullMarked
package dev.weir.internal.engine;

import org.jspecify.annotations.NullMarked;
