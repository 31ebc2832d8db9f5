package dev.weir.internal.durable;

import dev.weir.internal.share.Witness;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Another store, whose calendar quotas, bans and long limits are kept in a database. No step waits for that. */
public final class DurableStore implements Store, Witness {
    private static final long LONG_NANOS = Meter.LONG_WINDOW.toNanos();

    /** An application may reset at each login, and the database may be down for long. */
    private static final int MAX_EARLY_RESETS = 10_000;

    /** The shards are as many as the other store has, as far as it knows by now. */
    public record Terms(
            Connector connector, String namespace, int maxBuckets, IntSupplier shards, InstantSource clock) {}

    private final KeyHash keys = new DigestHash();
    private final AtomicInteger earlyResets = new AtomicInteger();
    private final Store store;
    private final InstantSource clock;
    private final Shards shards;
    private final Changes changes;
    private final Keeper keeper;

    /** Closing it leaves the other store to the caller. */
    public DurableStore(Store store, Terms terms) {
        this.store = store;
        this.clock = terms.clock;
        this.shards = new Shards(store, terms.shards, clock);
        this.changes = new Changes(terms.maxBuckets);
        this.keeper = new Keeper(terms.connector, terms.namespace, shards, changes, clock);
    }

    /**
     * Waits until what is stored has been loaded. If the database or the cluster is down, that happens later.
     *
     * @throws IllegalStateException if the tables are a later release's
     */
    public void start() {
        keeper.start();
    }

    @Override
    public KeyHash keys() {
        return keys;
    }

    @Override
    public Balance @Nullable [] apply(Step step) {
        if (step.operation() == Operation.CLEAR) {
            return clear();
        } else if (step.operation() == Operation.RESET && !keeper.isLoaded()) {
            repeatAfterLoad(step);
        }
        Balance[] answer = store.apply(step);
        Charge[] charges = step.charges();
        for (int i = 0; i < charges.length; i++) {
            if (isKept(step, charges[i]) && needsWriting(step, charges[i], answer == null ? null : answer[i])) {
                changes.add(charges[i]);
            }
        }
        return answer;
    }

    @Override
    public void arrived(int shard, Step step) {
        for (Charge charge : step.charges()) {
            if (step.hint() != Step.Hint.UPKEEP && isKept(step, charge) && addsOrReturns(charge)) {
                changes.add(shards.routedTo(shard, charge));
            }
        }
    }

    /** What a node had loaded while it was alone, the cluster loads too. So such a debt is not added, but is a floor. */
    @Override
    public List<Charge> handingOver(int shard, List<Charge> debts) {
        long cursor = Shards.cursorIn(debts);
        long now = clock.millis();
        List<Row> floors = new ArrayList<>();
        List<Charge> added = new ArrayList<>();
        for (Charge debt : debts) {
            if ((isLong(debt.meter()) || Loader.isSpentAtOnce(debt.meter()))
                    && KeyRange.positionOf(debt.key()) < cursor) {
                floors.add(Row.of(shards.routedTo(shard, debt), debt.amount(), now, 0));
            } else if (!Shards.isMark(debt)) {
                added.add(debt);
            }
        }
        for (int from = 0; from < floors.size(); from += Writer.ROWS_A_BATCH) {
            List<Row> some = floors.subList(from, Math.min(from + Writer.ROWS_A_BATCH, floors.size()));
            keeper.afterLoad(() -> {
                long then = clock.millis();
                List<Charge> missing = shards.shortfalls(
                        some.stream().map(row -> row.debtAt(then)).toList());
                missing.forEach(changes::add);
                shards.add(missing);
            });
        }
        keeper.hurry();
        return added;
    }

    @Override
    public boolean answersAtOnce(Step step) {
        return store.answersAtOnce(step);
    }

    @Override
    public Store forShortLimits() {
        return store;
    }

    @Override
    public StoreHealth health() {
        return keeper.addTo(store.health());
    }

    @Override
    public void close() {
        keeper.close();
    }

    private Balance @Nullable [] clear() {
        try {
            keeper.clear();
            earlyResets.set(0);
            return new Balance[0];
        } catch (Shards.NotNow e) {
            return null;
        }
    }

    /** The load would otherwise bring the debt back. */
    private void repeatAfterLoad(Step reset) {
        if (Arrays.stream(reset.charges()).anyMatch(charge -> isKept(reset, charge))
                && earlyResets.get() < MAX_EARLY_RESETS) {
            earlyResets.incrementAndGet();
            keeper.afterLoad(() -> {
                if (apply(reset) == null) {
                    throw new Shards.NotNow();
                }
                earlyResets.decrementAndGet();
            });
        }
    }

    /** A ban is begun by a step with that hint, and lifted by a reset of the charge that checks it. */
    private static boolean isKept(Step step, Charge charge) {
        return isLong(charge.meter()) || step.hint() == Step.Hint.AT_MOST_ONCE || charge.capacity() == 0;
    }

    private static boolean isLong(Meter meter) {
        return meter.refills() ? meter.window() >= LONG_NANOS : meter.endEpochSecond() != Meter.FOREVER;
    }

    /** What has passed unconfirmed is noted when it {@linkplain #arrived arrives}. */
    private static boolean needsWriting(Step step, Charge charge, @Nullable Balance found) {
        if (found != null && found.source() == Balance.Source.UNCONFIRMED) {
            return false;
        }
        return switch (step.operation()) {
            case TAKE, TAKE_GATE -> found != null && (found.taken() ? addsOrReturns(charge) : isUsedUp(charge, found));
            case FORCE, GIVE_BACK -> addsOrReturns(charge);
            case RESET -> found == null || found.debt() > 0;
            case PEEK, SWEEP, CLEAR -> false;
        };
    }

    /** A node that died may not have written a quota's last charges, and no later one would bring the row up to date. */
    private static boolean isUsedUp(Charge charge, Balance found) {
        return !charge.meter().refills() && charge.excess(found.debt()) > 0;
    }

    private static boolean addsOrReturns(Charge charge) {
        return charge.amount() > 0 && charge.kind() != Charge.Kind.HELD;
    }
}
