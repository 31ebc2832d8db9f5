/**
 * Keeps calendar quotas, bans and long limits in a database, behind either store. The store stays the truth: each node
 * notes which buckets it has changed, and a thread of its own reads their debts and writes them. A shard that is new
 * gets the stored debts added to what it has counted so far, and nothing is written until it has.
 */
@NullMarked
package dev.weir.internal.durable;

import org.jspecify.annotations.NullMarked;
