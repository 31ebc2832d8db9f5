/** What docs/guarantees.md and docs/clustering.md promise, tried on servers in separate JVMs. */
package dev.weir.it.cluster;
