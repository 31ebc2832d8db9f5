/**
 * The annotation under Spring Boot: on the handlers of Spring MVC, and checked on every other bean. It needs no Jakarta
 * REST API.
 */
@NullMarked
package dev.weir.jaxrs.internal.spring;

import org.jspecify.annotations.NullMarked;
