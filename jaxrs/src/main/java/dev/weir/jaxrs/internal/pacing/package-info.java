/** The client's side of the quota fields: reading them, spacing calls by them, and repeating a refused call. Not API. */
@NullMarked
package dev.weir.jaxrs.internal.pacing;

import org.jspecify.annotations.NullMarked;
