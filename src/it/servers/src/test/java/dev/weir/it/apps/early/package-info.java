/** Asks for the limiter from a listener that was added in code. */
package dev.weir.it.apps.early;
