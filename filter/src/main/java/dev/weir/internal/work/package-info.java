/** Threads: the limiter's own, and the server's while they are in the application's code. */
@NullMarked
package dev.weir.internal.work;

import org.jspecify.annotations.NullMarked;
