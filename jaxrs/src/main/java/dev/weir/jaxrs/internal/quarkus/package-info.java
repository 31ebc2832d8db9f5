/**
 * The adapter for Quarkus. Vert.x's router applies the rules' paths and follows each response, and Jakarta REST applies
 * the annotation. Quarkus finds these classes through the jar's Jandex index, which lists no others. None has a scope or
 * {@code @Provider}, so no other container takes the jar for a bean archive or a source of providers.
 */
@NullMarked
package dev.weir.jaxrs.internal.quarkus;

import org.jspecify.annotations.NullMarked;
