package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.nio.LongBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Calls that travel together. Sender and sequence number stay when it is sent again, so it runs at most once. */
record Batch(long sender, long sequence, List<Call> calls, long sentAt) {
    long[] encode(Wire wire, int shardCount, int capPerShard) {
        int size = Wire.BATCH_HEADER;
        for (Call call : calls) {
            size += 3 + 6 * call.step().charges().length;
        }
        Words words = new Words(size)
                .add(wire.version)
                .add(shardCount)
                .add(capPerShard)
                .add(sender)
                .add(sequence);
        for (Call call : calls) {
            if (wire.carries(call.step())) {
                wire.write(call.step(), words);
            }
        }
        return words.toArray();
    }

    /**
     * Gives each call its answer.
     *
     * @param late gets a step that undoes what was taken for a caller who had given up
     */
    void deliver(Wire wire, LongBuffer answers, Consumer<Step> late) {
        for (Call call : calls) {
            Step step = call.step();
            Balance[] answer = wire.carries(step) ? wire.readAnswer(step, answers) : null;
            if (!call.answer().complete(answer) && answer != null && step.operation() == Operation.TAKE) {
                late.accept(step.undo(answer, charge -> false));
            }
        }
    }
}
