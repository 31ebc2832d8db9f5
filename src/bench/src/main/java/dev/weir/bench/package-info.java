/** The benchmark command: it runs each chosen suite in a JVM of its own and reports the results. */
@NullMarked
package dev.weir.bench;

import org.jspecify.annotations.NullMarked;
