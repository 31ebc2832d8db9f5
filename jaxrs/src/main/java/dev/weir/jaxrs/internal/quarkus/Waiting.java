package dev.weir.jaxrs.internal.quarkus;

import dev.weir.internal.adapter.Gate;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps whatever may wait off the event loops. It has threads of its own, made on demand, so that requests are still
 * refused while the application's are all busy.
 */
final class Waiting {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final int MAX_THREADS = 128;

    private final Gate gate;
    private final WorkerExecutor workers;

    /** By peer. A client that has seen a response end may ask again at once, and has to find its place free. */
    private final Map<String, CompletableFuture<?>> endings = new ConcurrentHashMap<>();

    Waiting(Gate gate, Vertx vertx) {
        this.gate = gate;
        this.workers = vertx.createSharedWorkerExecutor("weir-worker", MAX_THREADS);
    }

    boolean mustLeaveThread() {
        return gate.mayBlock() && Context.isOnEventLoopThread();
    }

    /** Runs the work after that peer's earlier endings, on another thread if so asked, and goes on where it was called. */
    <T extends @Nullable Object> void await(
            String peer, boolean leaveThread, Callable<T> work, Consumer<T> then, Consumer<Throwable> failed) {
        CompletableFuture<?> earlier = endings.get(peer);
        Callable<T> inTurn = () -> {
            if (earlier != null) {
                earlier.join();
            }
            return work.call();
        };
        if (leaveThread) {
            workers.executeBlocking(inTurn, false).onComplete(then::accept, failed::accept);
            return;
        }
        T result;
        try {
            result = inTurn.call();
        } catch (Exception e) {
            failed.accept(e);
            return;
        }
        then.accept(result);
    }

    /** Never waits, on any thread: Vert.x reports a response's end under a lock that its event loop takes too. */
    void end(String peer, Runnable ending) {
        if (!gate.mayBlock()) {
            ending.run();
            return;
        }
        CompletableFuture<Void> done = new CompletableFuture<>();
        workers.executeBlocking(
                        () -> {
                            try {
                                ending.run();
                                return true;
                            } finally {
                                done.complete(null);
                            }
                        },
                        false)
                .onFailure(e -> {
                    done.complete(null);
                    LOG.log(Level.WARNING, "Weir could not settle a request that has ended.", e);
                });
        CompletableFuture<?> all = endings.merge(peer, done, (earlier, last) -> CompletableFuture.allOf(earlier, last));
        var unused = all.whenComplete((nothing, never) -> endings.remove(peer, all));
    }
}
