/** Hands over a limiter that was built without a namespace. */
package dev.weir.it.apps.unnamed;
