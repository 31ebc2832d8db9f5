/** The annotation in a web application: its check at start-up, and its effect on servlets. Needs no Jakarta REST. */
@NullMarked
package dev.weir.jaxrs.internal.servlets;

import org.jspecify.annotations.NullMarked;
