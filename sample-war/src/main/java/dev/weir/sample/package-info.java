/** A small forms service. Its only ties to Weir are a form provider, annotations and ratelimit.properties. */
@NullMarked
package dev.weir.sample;

import org.jspecify.annotations.NullMarked;
