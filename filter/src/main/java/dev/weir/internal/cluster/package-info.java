/**
 * The Hazelcast store. Each shard is one map entry, changed by an entry processor that runs a whole batch of steps.
 * Only this package imports Hazelcast, and only what version 5.3 has, since Payara 6 loads its own copy first.
 */
@NullMarked
package dev.weir.internal.cluster;

import org.jspecify.annotations.NullMarked;
