/** One HTTP suite, and a subclass of it for each server. */
package dev.weir.it;
