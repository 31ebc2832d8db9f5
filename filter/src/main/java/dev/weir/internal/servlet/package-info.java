/**
 * The servlet adapter. {@link dev.weir.internal.servlet.ServletGate} is its entrance. A request that is counted, or may
 * yet be, gets an {@code Exchange}, which keeps its quota fields right and ends its visit; the wrappers only report to it.
 */
@NullMarked
package dev.weir.internal.servlet;

import org.jspecify.annotations.NullMarked;
