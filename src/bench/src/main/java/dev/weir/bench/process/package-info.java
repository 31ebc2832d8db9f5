/** Work inside one process, timed by JMH: the Java API, and the filter without a server around it. */
@NullMarked
package dev.weir.bench.process;

import org.jspecify.annotations.NullMarked;
