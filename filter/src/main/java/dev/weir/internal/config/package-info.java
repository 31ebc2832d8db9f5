/** Configuration: where keys come from, which ones exist, and their values as checked records. */
@NullMarked
package dev.weir.internal.config;

import org.jspecify.annotations.NullMarked;
