/** Holds the public API to that of the released version. */
package dev.weir.it.api;
