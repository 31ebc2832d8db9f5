/**
 * Shows the limiter in a host's MicroProfile Health, Metrics and OpenAPI. A class that names one of those APIs is loaded
 * only where that API is.
 */
@NullMarked
package dev.weir.internal.microprofile;

import org.jspecify.annotations.NullMarked;
