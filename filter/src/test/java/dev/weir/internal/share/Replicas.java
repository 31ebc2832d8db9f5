package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** One shard's owner and backup, with a clock that stands still and no network between them. */
final class Replicas {
    static final Meter FIVE_A_MINUTE = Meter.named("login", 5, Duration.ofMinutes(1));

    final AtomicLong clock = new AtomicLong();
    Replica owner = new Replica(clock::get);
    Replica backup = new Replica(clock::get);
    private long peeks;

    static Charge unit(long key) {
        return unit(FIVE_A_MINUTE, key, Charge.Kind.PLAIN);
    }

    static Charge unit(Meter meter, long key, Charge.Kind kind) {
        return new Charge(meter, key, key, kind, meter.unit(), meter.unitCapacity());
    }

    static Step placed(Operation operation, long place, Charge... charges) {
        return new Step(operation, charges, place, 0, null, Step.Hint.NONE);
    }

    static long[] batch(long sender, long sequence, Step... steps) {
        List<Call> calls =
                Arrays.stream(steps).map(step -> Call.of(step, false)).toList();
        return new Batch(sender, sequence, calls, 0).encode(Wire.SECOND, 1, 1000);
    }

    static Balance[] answer(Step step, long[] reply) {
        return Wire.SECOND.readAnswer(step, LongBuffer.wrap(reply).position(Wire.REPLAY_FLAG + 1));
    }

    /** Runs the batch as a transport does, and returns the reply. */
    synchronized long[] run(long[] batch) {
        Replica.Result result = owner.run(batch);
        if (result.backup() != null) {
            backup.copy(result.backup(), result.reply());
        }
        return result.reply();
    }

    /** The backup takes over, and a new backup gets its stored form. */
    synchronized void failOver() {
        owner = backup;
        backup = new Replica(clock::get);
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            owner.writeTo(new DataOutputStream(bytes));
            backup.readFrom(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized Balance peek(Charge charge) {
        Step peek = placed(Operation.PEEK, 1, charge);
        return answer(peek, owner.run(batch(-1, ++peeks, peek)).reply())[0];
    }

    /** To the nearest unit. */
    long spent(Charge charge) {
        return Math.round((double) peek(charge).debt() / charge.amount());
    }
}
