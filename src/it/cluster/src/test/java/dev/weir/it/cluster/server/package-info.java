/** What runs in each server JVM: Jetty, the filter, an empty application, and a servlet through which tests look in. */
package dev.weir.it.cluster.server;
