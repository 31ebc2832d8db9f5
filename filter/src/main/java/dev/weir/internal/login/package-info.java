/**
 * Limits the logins that a server handles before any filter runs. The Servlet API has no hook that can both precede
 * authentication and answer, so each known server gets a small one of its own, through reflection: the WAR is not built
 * against any server, and Jetty hides its classes from it.
 */
@NullMarked
package dev.weir.internal.login;

import org.jspecify.annotations.NullMarked;
