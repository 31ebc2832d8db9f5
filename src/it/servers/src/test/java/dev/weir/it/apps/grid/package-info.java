/** An application that runs a Hazelcast member of its own. */
package dev.weir.it.apps.grid;
