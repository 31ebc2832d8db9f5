/** Rate limiting for Jakarta REST: an annotation for resources, and pacing for clients. */
@NullMarked
package dev.weir.jaxrs;

import org.jspecify.annotations.NullMarked;
