/** The Jakarta REST adapter: it finds a request's annotations, puts them to the engine, and writes what that says. */
@NullMarked
package dev.weir.jaxrs.internal.server;

import org.jspecify.annotations.NullMarked;
