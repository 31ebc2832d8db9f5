/**
 * Buckets shared between nodes. A node sends batches of steps to each shard's owner, whose {@link
 * dev.weir.internal.share.Replica} runs them, and counts by itself while it gets no answer. It knows a {@link
 * dev.weir.internal.share.Transport}, and nothing of the product behind it.
 */
@NullMarked
package dev.weir.internal.share;

import org.jspecify.annotations.NullMarked;
