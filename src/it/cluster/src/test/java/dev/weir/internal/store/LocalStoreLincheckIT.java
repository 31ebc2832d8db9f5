package dev.weir.internal.store;

import java.time.Duration;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

/** Whatever the interleaving, the table's answers are those of some order of its calls. The clock stands still. */
@Param(name = "key", gen = IntGen.class, conf = "1:2")
public class LocalStoreLincheckIT {
    private static final Meter TWO = Meter.named("two", 2, Duration.ofMinutes(1));
    private static final Meter THREE = Meter.named("three", 3, Duration.ofMinutes(1));

    /** As many buckets as the smallest table holds, so that the next one makes it grow. */
    private static final int PRESENT = 6;

    private final LocalStore store = new LocalStore(1000, () -> 0);

    public LocalStoreLincheckIT() {
        for (int i = 0; i < PRESENT; i++) {
            store.apply(Operation.TAKE, unit(TWO, 100 + i), 0);
        }
    }

    /** Charges the key's own bucket and one that all keys share, or neither. */
    @org.jetbrains.lincheck.datastructures.Operation
    public List<Object> take(@Param(name = "key") int key) {
        Charge own = unit(TWO, key);
        own.next = unit(THREE, 0);
        store.apply(Operation.TAKE, own, 0);
        return List.of(own.taken, own.debtNanos, own.next.debtNanos);
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long peek(@Param(name = "key") int key) {
        Charge charge = unit(TWO, key);
        store.apply(Operation.PEEK, charge, 0);
        return charge.debtNanos;
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public void giveBack(@Param(name = "key") int key) {
        store.apply(Operation.GIVE_BACK, unit(TWO, key), 0);
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public void reset(@Param(name = "key") int key) {
        store.apply(Operation.RESET, unit(TWO, key), 0);
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long sweep() {
        return store.sweep();
    }

    @Test
    void modelChecking() {
        new ModelCheckingOptions()
                .iterations(12)
                .invocationsPerIteration(100)
                .actorsBefore(0)
                .actorsPerThread(3)
                .actorsAfter(2)
                .check(LocalStoreLincheckIT.class);
    }

    private static Charge unit(Meter meter, long key) {
        return new Charge(meter, key, meter.intervalNanos(), meter.unitCapacityNanos());
    }
}
