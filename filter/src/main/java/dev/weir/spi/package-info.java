/**
 * What an application can plug in. Give an implementation to the {@link dev.weir.RateLimiterBuilder builder}, list it
 * in {@code META-INF/services}, or make it a CDI bean. All are called on request threads, concurrently.
 */
@NullMarked
package dev.weir.spi;

import org.jspecify.annotations.NullMarked;
