/** Has a limiter of its own, as a CDI bean. */
package dev.weir.it.apps.produced;
