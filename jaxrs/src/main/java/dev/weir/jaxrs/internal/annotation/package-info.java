/**
 * Reads {@link dev.weir.jaxrs.RateLimited}: which annotations apply to a method, and what they stand for. It knows no
 * framework, so that the adapters for Jakarta REST, servlets and Spring MVC agree.
 */
@NullMarked
package dev.weir.jaxrs.internal.annotation;

import org.jspecify.annotations.NullMarked;
