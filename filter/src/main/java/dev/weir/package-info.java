/**
 * Rate limiting for Jakarta EE. {@link dev.weir.RateLimitFilter} limits a web application's requests, and {@link
 * dev.weir.RateLimiter} gives code a {@link dev.weir.Decision} under the same {@link dev.weir.Limit limits}.
 */
@NullMarked
package dev.weir;

import org.jspecify.annotations.NullMarked;
