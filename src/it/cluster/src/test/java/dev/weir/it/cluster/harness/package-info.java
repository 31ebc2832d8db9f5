/** Starts server JVMs on loopback or in network namespaces, breaks them, and keeps them under load. */
package dev.weir.it.cluster.harness;
