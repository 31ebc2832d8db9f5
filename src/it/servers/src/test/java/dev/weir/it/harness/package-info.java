/** Builds WARs, and runs real servers for them as separate processes on loopback. */
package dev.weir.it.harness;
