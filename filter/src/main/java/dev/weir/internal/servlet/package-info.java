/** The servlet adapter: it reads requests, and writes what the engine says. */
@NullMarked
package dev.weir.internal.servlet;

import org.jspecify.annotations.NullMarked;
