/** Reading what people type, and writing it back safely. */
@NullMarked
package dev.weir.internal.text;

import org.jspecify.annotations.NullMarked;
