/**
 * Weir under Spring Boot 3 and 4, which runs no service-loaded initializer. Boot finds the auto-configurations here, and
 * nothing else refers to this package. The classes that Boot 4 has moved are named only as text, so that one build
 * serves both versions.
 */
@NullMarked
package dev.weir.internal.spring;

import org.jspecify.annotations.NullMarked;
