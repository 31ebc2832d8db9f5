package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Step;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A step on its way to the owner. Whoever gives up on it completes the answer with null.
 *
 * @param lasting whether it is still of use late, and so waits in the queue through an outage
 */
record Call(Step step, boolean lasting, CompletableFuture<Balance @Nullable []> answer) {
    static Call of(Step step, boolean lasting) {
        return new Call(step, lasting, new CompletableFuture<>());
    }

    void dropUnlessLasting() {
        if (!lasting) {
            answer.complete(null);
        }
    }
}
