/**
 * Counting. A bucket is one number, the time at which it is full again; this package holds the arithmetic, the tables
 * and the in-process store. It knows nothing of HTTP or Hazelcast.
 */
@NullMarked
package dev.weir.internal.store;

import org.jspecify.annotations.NullMarked;
