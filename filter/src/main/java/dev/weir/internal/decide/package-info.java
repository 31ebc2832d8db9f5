/** From rules and a client to one decision: which buckets a request owes, and taking all of them or none. */
@NullMarked
package dev.weir.internal.decide;

import org.jspecify.annotations.NullMarked;
