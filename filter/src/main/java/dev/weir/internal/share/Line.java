package dev.weir.internal.share;

import static java.util.Objects.requireNonNull;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Step;
import dev.weir.internal.work.Scheduler;
import dev.weir.internal.work.Waits;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This node's line to one shard. Callers wait on their own deadline, so a hung member holds no thread for long. From
 * the first missed deadline the line is down, and callers do not wait at all. It is up again once every batch is
 * accounted for and a probe is answered in time. Thread-safe.
 */
final class Line {
    private static final long RETRY_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long GIVE_UP_NANOS = TimeUnit.MINUTES.toNanos(2);

    /** How long an owner that knows only the first version is taken to stay the owner. */
    private static final long OLD_OWNER_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final int shard;
    private final Link link;
    private final Scheduler scheduler;
    private final Runnable onBack;
    private final Lanes lanes = new Lanes();
    private volatile boolean down = true;
    private volatile boolean oldOwner;
    private volatile long oldOwnerSince;
    private volatile long buckets;
    private boolean closed;

    /** It is down until {@link #tend} has been called and the owner has answered. */
    Line(int shard, Link link, Runnable onBack) {
        this.shard = shard;
        this.link = link;
        this.scheduler = link.scheduler;
        this.onBack = onBack;
    }

    boolean isDown() {
        return down;
    }

    /** Whether the owner is known to understand every step. */
    boolean isCurrent() {
        return !down && !oldOwner;
    }

    /** As of the last reply. */
    long buckets() {
        return buckets;
    }

    /** Returns the step's answer, or null if there is none in time. A take that runs later all the same is undone. */
    Balance @Nullable [] ask(Step step, long timeoutNanos) {
        if (down) {
            return null;
        }
        CompletableFuture<Balance @Nullable []> answer = submit(Call.of(step, false));
        if (!Waits.upTo(timeoutNanos, answer) && answer.complete(null)) {
            goDown(Link.NO_ANSWER);
        }
        return answer.join();
    }

    /** Runs a step that is still of use late exactly once, and returns its answer if that comes in time. */
    Balance @Nullable [] tell(Step step, long timeoutNanos) {
        CompletableFuture<Balance @Nullable []> answer = submit(Call.of(step, true));
        if (!down && !Waits.upTo(timeoutNanos, answer)) {
            goDown(Link.NO_ANSWER);
        }
        return answer.getNow(null);
    }

    /** Sends a step for which nobody waits. The answer, or null, arrives on the scheduler's thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // The scheduler reports what the action throws.
    void post(Step step, boolean lasting, Consumer<Balance @Nullable []> then) {
        submit(Call.of(step, lasting)).thenAccept(answer -> scheduler.after(0, () -> then.accept(answer)));
    }

    void post(Step step) {
        if (step.charges().length > 0) {
            post(step, true, answer -> {});
        }
    }

    /** Gives up on batches that nothing has been heard of for long, and starts whatever is due. */
    void tend() {
        List<Batch> lost;
        synchronized (this) {
            long now = scheduler.nanoTime();
            lost = lanes.inFlight().stream()
                    .filter(batch ->
                            now - batch.sentAt() > GIVE_UP_NANOS && !link.transport.isLone() && lanes.release(batch))
                    .toList();
        }
        lost.forEach(Line::drop);
        pump();
    }

    void close() {
        List<Call> left;
        synchronized (this) {
            closed = true;
            down = true;
            left = new ArrayList<>(lanes.remove(call -> true));
            lanes.inFlight().forEach(batch -> left.addAll(batch.calls()));
        }
        left.forEach(call -> call.answer().complete(null));
    }

    private CompletableFuture<Balance @Nullable []> submit(Call call) {
        boolean queued;
        Batch batch;
        synchronized (this) {
            queued = !closed && (call.lasting() || !down) && lanes.offer(call);
            batch = down ? null : lanes.next(scheduler.nanoTime());
        }
        if (!queued) {
            call.answer().complete(null);
            goDown("too many steps are waiting");
        }
        if (batch != null) {
            send(batch);
        }
        return call.answer();
    }

    private void pump() {
        for (Batch batch = due(); batch != null; batch = due()) {
            send(batch);
        }
    }

    private synchronized @Nullable Batch due() {
        long now = scheduler.nanoTime();
        return !down ? lanes.next(now) : lanes.isIdle() && !closed ? lanes.probe(now) : null;
    }

    private void send(Batch batch) {
        send(batch, oldOwner && scheduler.nanoTime() - oldOwnerSince < OLD_OWNER_NANOS ? Wire.FIRST : Wire.SECOND);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A reply that cannot be read leaves its batch to be given up on.
    private void send(Batch batch, Wire wire) {
        try {
            int shardCount = link.shardCount();
            link.transport
                    .send(shard, batch.encode(wire, shardCount, link.capPerShard()))
                    .whenComplete((reply, failure) -> {
                        if (reply == null) {
                            failed(batch, String.valueOf(failure));
                        } else if (reply[1] != shardCount) {
                            scheduler.after(0, () -> turnedAway(batch, wire, reply));
                        } else {
                            heard(batch, reply);
                        }
                    });
        } catch (RuntimeException | OutOfMemoryError e) {
            failed(batch, e.toString());
        }
    }

    /** The transport's thread may not send, and should not be kept long. It only ever wakes a caller or two. */
    private void heard(Batch batch, long[] reply) {
        if (releaseIfQuick(batch)) {
            deliver(batch, reply);
            return;
        }
        scheduler.after(0, () -> {
            if (release(batch)) {
                if (!down) {
                    pump();
                }
                deliver(batch, reply);
                if (batch.calls().isEmpty() && scheduler.nanoTime() - batch.sentAt() <= link.timeoutNanos) {
                    comeBack();
                }
                pump();
            }
        });
    }

    private synchronized boolean releaseIfQuick(Batch batch) {
        return !down && !lanes.hasQueue() && batch.calls().size() <= 2 && lanes.release(batch);
    }

    private synchronized boolean release(Batch batch) {
        return lanes.release(batch);
    }

    private void deliver(Batch batch, long[] reply) {
        LongBuffer in = LongBuffer.wrap(reply);
        Wire wire = requireNonNull(Wire.of(in.get()));
        in.get();
        boolean replay = false;
        if (wire == Wire.SECOND) {
            oldOwner = false;
            buckets = in.get();
            replay = in.get() != 0;
        }
        link.roundTrip(scheduler.nanoTime() - batch.sentAt(), replay);
        for (Call call : batch.calls()) {
            if (call.lasting()) {
                link.witness.arrived(shard, call.step());
            }
        }
        batch.deliver(wire, in, undo -> scheduler.after(0, () -> post(undo)));
    }

    /** The owner ran nothing, since it has another version or another number of shards. */
    private void turnedAway(Batch batch, Wire sentIn, long[] reply) {
        if (reply[1] == 0 && reply[0] == Wire.FIRST.version && sentIn != Wire.FIRST) {
            oldOwnerSince = scheduler.nanoTime();
            oldOwner = true;
            send(batch, Wire.FIRST);
        } else if (reply[1] != 0 && link.adopt((int) reply[1])) {
            send(batch);
        } else {
            Mismatch mismatch =
                    reply[1] == 0 ? Mismatch.ofVersion(reply[0]) : Mismatch.ofShardCount(reply[1], link.shardCount());
            link.firstAnswer.completeExceptionally(mismatch);
            failed(batch, String.valueOf(mismatch.getMessage()));
        }
    }

    /** The batch may have run, so it is sent again as it was, to learn what it took. */
    private void failed(Batch batch, String cause) {
        goDown(cause);
        batch.calls().forEach(Call::dropUnlessLasting);
        scheduler.after(RETRY_PAUSE_NANOS, () -> {
            if (isAwaited(batch)) {
                send(batch);
            }
        });
    }

    private synchronized boolean isAwaited(Batch batch) {
        return !closed && lanes.carries(batch);
    }

    private void goDown(String cause) {
        List<Call> dropped;
        synchronized (this) {
            if (down) {
                return;
            }
            down = true;
            dropped = lanes.remove(call -> !call.lasting());
            link.wentDown(shard, cause);
        }
        dropped.forEach(Call::dropUnlessLasting);
        scheduler.after(0, this::pump);
    }

    private void comeBack() {
        synchronized (this) {
            if (closed || !down) {
                return;
            }
            down = false;
            link.cameBack(shard);
        }
        onBack.run();
    }

    private static void drop(Batch batch) {
        batch.calls().forEach(call -> call.answer().complete(null));
    }
}
