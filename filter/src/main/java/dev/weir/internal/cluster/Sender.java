package dev.weir.internal.cluster;

import java.nio.LongBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * This node's line to one shard. One thread drains the waiting steps into a single call, so the busier the node, the
 * fewer round trips each decision costs. Callers wait on their own deadline: a hung member holds this thread, not the
 * server's pool. From the first missed deadline until a probe is answered in time, callers do not wait at all.
 */
final class Sender {
    private static final int MAX_QUEUED = 16_384;
    private static final int MAX_BATCH = 1024;
    private static final long PROBE_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** What all of a node's senders have in common. */
    record Terms(int shardCount, int capPerShard, long timeoutNanos) {}

    private final Terms terms;
    private final UnaryOperator<long[]> transport;
    private final Outages outages;
    private final long id = new SecureRandom().nextLong();
    private final BlockingQueue<Call> queue = new ArrayBlockingQueue<>(MAX_QUEUED);
    private final Thread thread;
    private volatile boolean down;
    private volatile boolean closed;
    private long sequence;

    Sender(String threadName, Terms terms, UnaryOperator<long[]> transport, Outages outages) {
        this.terms = terms;
        this.transport = transport;
        this.outages = outages;
        this.thread = new Thread(this::run, threadName);
        thread.setDaemon(true);
    }

    /** Starts once the shard has answered, and throws if it cannot or keeps buckets another way. */
    void start() {
        exchange(List.of());
        thread.start();
    }

    /** Returns the step's answer, or null if there is none by the deadline, a {@link System#nanoTime} reading. */
    @Nullable
    LongBuffer call(long[] step, long deadline) {
        return down || closed ? null : send(new Call(step, withGrace(deadline), false));
    }

    /** For a step that is still of use late: it waits in the queue through an outage. Says whether it ran in time. */
    boolean callEventually(long[] step, long deadline) {
        Call call = new Call(step, withGrace(deadline), true);
        if (down || closed) {
            queue.offer(call);
            return false;
        }
        return send(call) != null;
    }

    void stop() {
        closed = true;
        thread.interrupt();
    }

    /** A call to a hung member ends only when Hazelcast gives up on it, so the wait is bounded. */
    void awaitStopped() throws InterruptedException {
        thread.join(TimeUnit.NANOSECONDS.toMillis(terms.timeoutNanos) + 1000);
    }

    /** A decision that spent its time on another shard gets a little more, or this one would go down unasked. */
    private long withGrace(long deadline) {
        long earliest = System.nanoTime() + terms.timeoutNanos / 8;
        return deadline - earliest < 0 ? earliest : deadline;
    }

    private @Nullable LongBuffer send(Call call) {
        if (queue.offer(call) && call.awaitOutcome()) {
            return call.answer;
        }
        goDown("no answer within ratelimit.store.timeout");
        return null;
    }

    private void run() {
        List<Call> calls = new ArrayList<>();
        while (!closed) {
            try {
                if (down) {
                    probe();
                } else {
                    collect(calls);
                    if (!calls.isEmpty()) {
                        deliver(exchange(calls), calls);
                    }
                }
            } catch (InterruptedException e) {
                break;
            } catch (RuntimeException | OutOfMemoryError e) {
                goDown(e.toString());
                // The batch may have run, so none of it is sent again.
                calls.forEach(call -> call.finish(null));
                queue.forEach(call -> call.finish(null));
                LockSupport.parkNanos(PROBE_PAUSE_NANOS);
            }
            calls.clear();
        }
        queue.forEach(call -> call.finish(null));
    }

    private void collect(List<Call> calls) throws InterruptedException {
        calls.add(queue.take());
        queue.drainTo(calls, MAX_BATCH - 1);
        long now = System.nanoTime();
        calls.removeIf(call -> !call.lasting && (call.finished || now - call.deadline >= 0));
    }

    private void probe() {
        long start = System.nanoTime();
        exchange(List.of());
        if (System.nanoTime() - start < terms.timeoutNanos) {
            comeBack();
        }
    }

    private long[] exchange(List<Call> calls) {
        int size = Wire.BATCH_HEADER;
        for (Call call : calls) {
            size += call.step.length;
        }
        Words batch = new Words(size);
        batch.add(new long[] {Wire.VERSION, terms.shardCount, terms.capPerShard, id, ++sequence});
        for (Call call : calls) {
            batch.add(call.step);
        }
        long start = System.nanoTime();
        long[] reply = transport.apply(batch.toArray());
        outages.roundTrip(System.nanoTime() - start);
        if (reply[0] != Wire.VERSION) {
            throw Mismatch.ofVersion(reply[0]);
        }
        if (reply[1] != terms.shardCount) {
            throw Mismatch.ofShardCount(reply[1], terms.shardCount);
        }
        return reply;
    }

    private static void deliver(long[] reply, List<Call> calls) {
        int offset = Wire.REPLY_HEADER;
        for (Call call : calls) {
            int size = Wire.answerSize(call.step[0]);
            call.finish(LongBuffer.wrap(reply, offset, size));
            offset += size;
        }
    }

    private synchronized void goDown(String cause) {
        if (!closed && !down) {
            down = true;
            outages.began(cause);
            // The thread may have gone back to waiting for calls. One that has expired wakes it, and is not sent.
            queue.offer(new Call(new long[0], System.nanoTime(), false));
        }
    }

    private synchronized void comeBack() {
        down = false;
        outages.ended();
    }

    private static final class Call {
        final long[] step;
        final long deadline;
        final boolean lasting;
        final Thread caller = Thread.currentThread();

        @Nullable
        LongBuffer answer;

        volatile boolean finished;

        Call(long[] step, long deadline, boolean lasting) {
            this.step = step;
            this.lasting = lasting;
            this.deadline = deadline;
        }

        void finish(@Nullable LongBuffer result) {
            if (!finished) {
                answer = result;
                finished = true;
                LockSupport.unpark(caller);
            }
        }

        /** An interrupt does not cut the short wait, since the request would then go uncounted. */
        boolean awaitOutcome() {
            boolean interrupted = false;
            for (long left = deadline - System.nanoTime(); !finished && left > 0; left = deadline - System.nanoTime()) {
                LockSupport.parkNanos(this, left);
                interrupted |= Thread.interrupted();
            }
            if (interrupted) {
                caller.interrupt();
            }
            return finished;
        }
    }
}
