package dev.weir.internal.engine;

import dev.weir.Decision;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.work.Chores;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Waits for a turn that the store has reserved. A wait that is cut short gives its charge back. */
@SuppressWarnings("CollectionUndefinedEquality") // Each future is a turn of its own.
final class Turns implements AutoCloseable {
    /** One thread, so that turns are reserved in the order of the calls. */
    private final Chores reservations = new Chores("weir-turns");

    /** What the application does with its turn must not hold up the next. */
    private final ExecutorService callbacks = Executors.newCachedThreadPool(Chores.threads("weir-turn"));

    private final Set<CompletableFuture<Decision>> waiting = ConcurrentHashMap.newKeySet();

    static Decision waitFor(Verdict reserved) throws InterruptedException {
        try {
            TimeUnit.NANOSECONDS.sleep(reserved.turnNanos());
            return reserved;
        } catch (InterruptedException e) {
            reserved.giveBack();
            throw e;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The action only schedules work, which reports its own failure.
    CompletionStage<Decision> later(Supplier<Verdict> reserve) {
        CompletableFuture<Decision> turn = new CompletableFuture<>();
        waiting.add(turn);
        reservations.after(0, () -> {
            try {
                Verdict reserved = reserve.get();
                reservations.after(reserved.turnNanos(), () -> callbacks.execute(() -> turn.complete(reserved)));
                turn.whenComplete((given, cancelled) -> {
                    waiting.remove(turn);
                    if (cancelled instanceof CancellationException) {
                        reservations.after(0, reserved::giveBack);
                    }
                });
            } catch (RuntimeException e) {
                waiting.remove(turn);
                turn.completeExceptionally(e);
            }
        });
        return turn;
    }

    @Override
    public void close() {
        reservations.close();
        callbacks.shutdown();
        waiting.forEach(turn -> turn.completeExceptionally(new IllegalStateException("The limiter has been closed.")));
    }
}
