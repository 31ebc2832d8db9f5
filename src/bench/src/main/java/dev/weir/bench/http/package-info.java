/** The filter and the annotation on Jetty, in JVMs apart from the one that makes the load. */
@NullMarked
package dev.weir.bench.http;

import org.jspecify.annotations.NullMarked;
