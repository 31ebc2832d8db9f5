/** A page for those who run the application: who is refused, by which rule, and how the nodes are. */
@NullMarked
package dev.weir.console;

import org.jspecify.annotations.NullMarked;
