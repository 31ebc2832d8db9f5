/** The Jakarta REST resources: a public API, and what the sample's own pages call. */
@NullMarked
package dev.weir.sample.api;

import org.jspecify.annotations.NullMarked;
