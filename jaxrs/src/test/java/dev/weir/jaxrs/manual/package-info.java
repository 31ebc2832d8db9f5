/** Compiles, loads and follows what the manual's pages say. They are here since this module sees every type that they use. */
package dev.weir.jaxrs.manual;
