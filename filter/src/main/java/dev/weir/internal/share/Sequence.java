package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One step, taken shard by shard within one deadline. A request that overlaps its give-back may be refused. */
final class Sequence {
    private final List<RemoteShard> shards;
    private final long timeoutNanos;
    private final RecentRefusals refusals;
    private final long deadline;

    Sequence(List<RemoteShard> shards, long timeoutNanos, RecentRefusals refusals) {
        this.shards = shards;
        this.timeoutNanos = timeoutNanos;
        this.refusals = refusals;
        this.deadline = System.nanoTime() + timeoutNanos;
    }

    Balance @Nullable [] run(Step step) {
        Balance[] answer = new Balance[step.charges().length];
        Arrays.fill(answer, Balance.UNREAD);
        boolean takes = step.operation() == Operation.TAKE;
        boolean refused = false;
        boolean answered = true;
        for (int[] positions : byShard(step)) {
            Step part = step.only(positions);
            Balance[] found = shardOf(part.charges()[0])
                    .apply(takes && (refused || !answered) ? part.as(Operation.PEEK) : part, timeLeft());
            answered &= found != null;
            for (int i = 0; found != null && i < found.length; i++) {
                answer[positions[i]] = found[i];
                refused |= takes && !found[i].taken();
            }
            if (takes && step.isGated() && !answer[0].taken()) {
                break;
            }
        }
        if (takes && (refused || !answered)) {
            undo(step, answer);
        }
        boolean limited = IntStream.range(0, answer.length)
                .anyMatch(i -> step.charges()[i].excess(answer[i].debt() + answer[i].held()) > 0);
        return answered || (takes && limited) ? answer : null;
    }

    private void undo(Step step, Balance[] answer) {
        Step giveBack = step.undo(answer, charge -> charge.kind() == Charge.Kind.GATE);
        Arrays.stream(giveBack.charges()).forEach(charge -> refusals.refunded(charge.meter()));
        run(giveBack);
        for (int i = step.isGated() ? 1 : 0; i < answer.length; i++) {
            answer[i] = answer[i].taken() ? answer[i].in(Balance.State.READ) : answer[i];
        }
    }

    /** In the order of their first charges, so a gate comes first. */
    private Collection<int[]> byShard(Step step) {
        Map<RemoteShard, IntStream.Builder> positions = new LinkedHashMap<>();
        for (int i = 0; i < step.charges().length; i++) {
            positions
                    .computeIfAbsent(shardOf(step.charges()[i]), shard -> IntStream.builder())
                    .add(i);
        }
        return positions.values().stream().map(some -> some.build().toArray()).toList();
    }

    private RemoteShard shardOf(Charge charge) {
        return shards.get(charge.shardAmong(shards.size()));
    }

    /** A step that spent its time on another shard gets a little more, or this one would go down unasked. */
    private long timeLeft() {
        return Math.max(deadline - System.nanoTime(), timeoutNanos / 8);
    }
}
