/** How the jar joins a web application by itself, and leaves nothing behind. */
@NullMarked
package dev.weir.internal.deploy;

import org.jspecify.annotations.NullMarked;
