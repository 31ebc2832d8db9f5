/** Serves the WAR on embedded Jetty with Jersey. None of this is in the WAR. */
@NullMarked
package dev.weir.sample.launch;

import org.jspecify.annotations.NullMarked;
