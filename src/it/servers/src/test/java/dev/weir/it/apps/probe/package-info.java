/** An application without Weir that reports what is alive in its server's JVM. */
package dev.weir.it.apps.probe;
