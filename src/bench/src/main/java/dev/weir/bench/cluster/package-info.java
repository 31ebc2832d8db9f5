/** The Java API on three Hazelcast members in one JVM. */
@NullMarked
package dev.weir.bench.cluster;

import org.jspecify.annotations.NullMarked;
