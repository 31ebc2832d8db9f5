package dev.weir.internal.store;

import java.time.Duration;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

/** Whatever the interleaving, the store's answers are those of some order of its calls. The clock stands still. */
@Param(name = "key", gen = IntGen.class, conf = "1:2")
public class LocalStoreLincheckIT {
    private static final Meter TWO = Meter.named("two", 2, Duration.ofMinutes(1));
    private static final Meter THREE = Meter.named("three", 3, Duration.ofMinutes(1));

    /** As many buckets as the smallest tables hold, so that the next one makes one grow. */
    private static final int PRESENT = 6;

    /** Two stripes, so that a step needs one lock or both. */
    private final LocalStore store = new LocalStore(32_768, () -> 0);

    public LocalStoreLincheckIT() {
        for (int i = 0; i < PRESENT; i++) {
            store.apply(Step.of(Operation.TAKE, unit(TWO, 100 + i)));
        }
    }

    /** Charges the key's own bucket and one that all keys share, or neither. */
    @org.jetbrains.lincheck.datastructures.Operation
    public List<Object> take(@Param(name = "key") int key) {
        Balance[] answer = store.apply(Step.of(Operation.TAKE, unit(TWO, key), unit(THREE, 0)));
        return List.of(answer[0].taken(), answer[0].debt(), answer[1].debt());
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long takeOne(@Param(name = "key") int key) {
        return store.take(TWO, key, key, TWO.unit(), TWO.unitCapacity()).debt();
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public long peek(@Param(name = "key") int key) {
        return store.apply(Step.of(Operation.PEEK, unit(TWO, key)))[0].debt();
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public void giveBack(@Param(name = "key") int key) {
        Step take = Step.of(Operation.TAKE, unit(TWO, key));
        store.apply(take.undo(new Balance[] {Balance.UNREAD.in(Balance.State.TAKEN)}, charge -> false));
    }

    @org.jetbrains.lincheck.datastructures.Operation
    public void sweep() {
        store.apply(Step.sweep(0));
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
        return new Charge(meter, key, key, Charge.Kind.PLAIN, meter.unit(), meter.unitCapacity());
    }
}
