package dev.weir.internal.share;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.work.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Three nodes and one shard on one thread, with a clock and a network that a seed controls. */
final class Simulation implements Scheduler {
    static final int NODES = 3;

    private record Task(long at, long order, Runnable work) {}

    final Replicas replicas = new Replicas();
    final List<SharedStore> nodes = new ArrayList<>();

    /** How many batches in a hundred meet a fault. */
    int faultsInHundred;

    int failovers;

    private final SplittableRandom random;
    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::at).thenComparingLong(Task::order));
    private final long[] cutOffUntil = new long[NODES];
    private long scheduled;

    Simulation(SplittableRandom random) {
        this.random = random;
        List<Consumer<long[]>> listeners = new ArrayList<>();
        for (int i = 0; i < NODES; i++) {
            int node = i;
            Transport transport = new FakeTransport(listeners, (shard, batch) -> carry(node, batch));
            // A caller waits for no time, so whatever is not answered at once has missed its deadline.
            SharedStore.Terms terms = new SharedStore.Terms(Duration.ZERO, OnFailure.LOCAL, 1000, null);
            nodes.add(SharedStore.open(transport, Notices.over(transport), this, terms, this::nanoTime));
        }
        pass(0);
    }

    @Override
    public long nanoTime() {
        return replicas.clock.get();
    }

    @Override
    public void after(long nanos, Runnable task) {
        tasks.add(new Task(nanoTime() + nanos, scheduled++, task));
    }

    void pass(long millis) {
        long end = nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (!tasks.isEmpty() && tasks.peek().at <= end) {
            Task task = tasks.remove();
            replicas.clock.set(task.at);
            task.work.run();
        }
        replicas.clock.set(end);
    }

    private CompletionStage<long[]> carry(int node, long[] batch) {
        CompletableFuture<long[]> reply = new CompletableFuture<>();
        long delay = random.nextLong(TimeUnit.SECONDS.toNanos(3));
        int fault = nanoTime() < cutOffUntil[node] ? 0 : random.nextInt(100) < faultsInHundred ? random.nextInt(7) : -1;
        switch (fault) {
            case 0 -> reply.completeExceptionally(new IOException("The batch is lost"));
            case 1 -> {
                replicas.run(batch);
                reply.completeExceptionally(new IOException("The reply is lost"));
            }
            case 2 -> after(delay, () -> reply.complete(replicas.run(batch)));
            case 3 -> {
                long[] words = replicas.run(batch);
                after(delay, () -> reply.complete(words));
            }
            case 4 -> {
                replicas.run(batch);
                replicas.failOver();
                failovers++;
                reply.complete(replicas.run(batch));
            }
            case 5 -> {
                reply.complete(replicas.run(batch));
                // A copy that is still on its way goes to the member that it was sent to.
                Replica sentTo = replicas.owner;
                after(delay, () -> {
                    if (sentTo.equals(replicas.owner)) {
                        replicas.run(batch);
                    }
                });
            }
            case 6 -> {
                cutOffUntil[node] = nanoTime() + 3 * delay;
                reply.completeExceptionally(new IOException("The node is cut off"));
            }
            default -> reply.complete(replicas.run(batch));
        }
        return reply;
    }
}
