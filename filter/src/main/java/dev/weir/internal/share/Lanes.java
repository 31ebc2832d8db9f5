package dev.weir.internal.share;

import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when waiting calls go. A lane carries one batch at a time. While the node is lightly loaded a call gets a lane
 * to itself and so waits behind no other. The more calls there are, the fewer lanes are open and the larger the batches,
 * so the busier the node, the less of a round trip each decision costs. Not thread-safe.
 */
final class Lanes {
    private static final int LANES = 16;

    /** The open lanes are this divided by the load. */
    private static final int LANE_BUDGET = 48;

    private static final int MAX_QUEUED = 16_384;
    private static final int MAX_BATCH_CHARGES = 4096;

    private final ArrayDeque<Call> queue = new ArrayDeque<>();
    private final @Nullable Batch[] inFlight = new Batch[LANES];
    private final long firstSender = new SecureRandom().nextLong();
    private long sequence;
    private int busyLanes;
    private int callsInFlight;

    /** The recent peak of calls that were waiting or on their way. It fades with each batch. */
    private int load = 1;

    boolean offer(Call call) {
        return queue.size() < MAX_QUEUED && queue.add(call);
    }

    /** Whether answers are better handed out by another thread than the one that hears them. */
    boolean hasQueue() {
        return !queue.isEmpty();
    }

    boolean isIdle() {
        return busyLanes == 0;
    }

    /** The batch that may go now, if any. */
    @Nullable
    Batch next(long now) {
        load = Math.max(load, queue.size() + callsInFlight);
        if (queue.isEmpty() || busyLanes >= Math.max(1, Math.min(LANES, LANE_BUDGET / load))) {
            return null;
        }
        load -= load / 16 + (load > 1 && queue.size() + callsInFlight < load / 2 ? 1 : 0);
        List<Call> calls = new ArrayList<>(Math.min(queue.size(), MAX_BATCH_CHARGES));
        for (int charges = 0; charges < MAX_BATCH_CHARGES && !queue.isEmpty(); ) {
            Step step = queue.getFirst().step();
            // A backup hears that the shard was cleared, but not where in the batch.
            if (step.operation() == Operation.CLEAR && !calls.isEmpty()) {
                break;
            }
            calls.add(queue.removeFirst());
            charges += step.charges().length;
        }
        return occupy(calls, now);
    }

    Batch probe(long now) {
        return occupy(List.of(), now);
    }

    boolean carries(Batch batch) {
        return batch.equals(inFlight[(int) (batch.sender() - firstSender)]);
    }

    /** Says whether the batch was still in its lane. */
    boolean release(Batch batch) {
        boolean carried = carries(batch);
        if (carried) {
            inFlight[(int) (batch.sender() - firstSender)] = null;
            busyLanes--;
            callsInFlight -= batch.calls().size();
        }
        return carried;
    }

    List<Batch> inFlight() {
        return Arrays.stream(inFlight).filter(Objects::nonNull).toList();
    }

    /** Takes those calls out of the queue. */
    List<Call> remove(Predicate<Call> chosen) {
        List<Call> removed = queue.stream().filter(chosen).toList();
        queue.removeIf(chosen);
        return removed;
    }

    private Batch occupy(List<Call> calls, long now) {
        int lane = 0;
        while (inFlight[lane] != null) {
            lane++;
        }
        Batch batch = new Batch(firstSender + lane, ++sequence, calls, now);
        inFlight[lane] = batch;
        busyLanes++;
        callsInFlight += calls.size();
        return batch;
    }
}
