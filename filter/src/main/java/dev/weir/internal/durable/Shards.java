package dev.weir.internal.durable;

import static java.util.stream.Collectors.groupingBy;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.Store;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * The store's shards, as they are loaded and read for writing. Each holds two counts for that, so nodes need no lock
 * and no leader, and an owner needs no database.
 *
 * <p>The <em>cursor</em> is the position up to which stored keys have been loaded. It moves in the same step that adds
 * them, so each is added once. A shard that has lost both owner and backup is at zero again. The <em>ticket</em> rises
 * in each step that reads debts, and so orders the readings of different nodes.
 */
final class Shards {
    private static final Meter CURSOR = Meter.counting("database cursor", 1, Meter.FOREVER);
    private static final Meter TICKET = Meter.counting("database ticket", 1, Meter.FOREVER);

    /** One shard's two counts. */
    record Marks(int shard, long cursor, long ticket) {
        boolean isLoaded() {
            return cursor >= KeyRange.END;
        }
    }

    /** A shard did not answer, or was not as expected. The step may still run later. */
    static final class NotNow extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final Store store;
    private final IntSupplier count;
    private final InstantSource clock;

    Shards(Store store, IntSupplier count, InstantSource clock) {
        this.store = store;
        this.count = count;
        this.clock = clock;
    }

    static boolean isMark(Charge debt) {
        return debt.meter().id() == CURSOR.id() || debt.meter().id() == TICKET.id();
    }

    /** The cursor among all of a shard's debts. */
    static long cursorIn(List<Charge> debts) {
        return debts.stream()
                .filter(debt -> debt.meter().id() == CURSOR.id())
                .mapToLong(Charge::amount)
                .sum();
    }

    /** The charge, with a route that leads to that shard. */
    Charge routedTo(int shard, Charge charge) {
        return charge.shardAmong(count.getAsInt()) == shard
                ? charge
                : new Charge(
                        charge.meter(),
                        charge.key(),
                        routeTo(shard),
                        charge.kind(),
                        charge.amount(),
                        charge.capacity());
    }

    /** Those of every shard, in order. */
    List<Marks> marks() throws NotNow {
        int shards = count.getAsInt();
        List<Marks> all = new ArrayList<>();
        for (int shard = 0; shard < shards; shard++) {
            Balance[] found = run(Operation.PEEK, List.of(mark(CURSOR, shard, 0), mark(TICKET, shard, 0)));
            all.add(new Marks(shard, found[0].debt(), found[1].debt()));
        }
        // A node learns the running cluster's number from its first answer.
        if (shards != count.getAsInt()) {
            throw new NotNow();
        }
        return all;
    }

    /**
     * Adds the debts and moves the cursor, unless another node has moved it first.
     *
     * @param storedTicket the greatest that is stored up to there
     * @return the marks afterwards
     */
    Marks load(Marks from, long to, long storedTicket, List<Charge> debts) throws NotNow {
        Charge advance = new Charge(CURSOR, 1, routeTo(from.shard), Charge.Kind.PLAIN, to - from.cursor, to);
        Charge raise = raise(from, storedTicket);
        Step step = step(
                Operation.TAKE,
                Stream.concat(Stream.of(advance, raise), debts.stream()).toList());
        Balance[] answer = run(step);
        if (!answer[0].taken()) {
            throw new NotNow();
        } else if (answer[0].debt() != from.cursor) {
            // The shard was lost meanwhile, and has to begin again.
            store.apply(step.undo(answer, charge -> charge.meter().id() == TICKET.id()));
            throw new NotNow();
        }
        return new Marks(from.shard, to, answer[1].debtAfter(raise));
    }

    /** The present debts of those buckets, which are given as charges of nothing. */
    List<Row> read(List<Charge> buckets) throws NotNow {
        int shards = count.getAsInt();
        List<Row> rows = new ArrayList<>(buckets.size());
        for (Map.Entry<Integer, List<Charge>> group : buckets.stream()
                .collect(groupingBy(bucket -> bucket.shardAmong(shards)))
                .entrySet()) {
            List<Charge> charges = new ArrayList<>(group.getValue());
            int cursor = charges.size();
            charges.add(mark(CURSOR, group.getKey(), 0));
            charges.add(mark(TICKET, group.getKey(), 1));
            Balance[] found = run(Operation.FORCE, charges);
            if (found[cursor].debt() < KeyRange.END) {
                throw new NotNow();
            }
            long now = clock.millis();
            for (int i = 0; i < cursor; i++) {
                rows.add(Row.of(charges.get(i), found[i].debt(), now, found[cursor + 1].debt() + 1));
            }
        }
        return rows;
    }

    /** By how much each bucket falls short of that debt. */
    List<Charge> shortfalls(List<Charge> debts) throws NotNow {
        Balance[] found = run(Operation.PEEK, debts);
        List<Charge> missing = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            if (debts.get(i).amount() > found[i].debt()) {
                missing.add(debts.get(i).of(debts.get(i).amount() - found[i].debt()));
            }
        }
        return missing;
    }

    void add(List<Charge> debts) throws NotNow {
        run(Operation.FORCE, debts);
    }

    /**
     * Makes every bucket full, and sees to it that nothing stored is loaded any more.
     *
     * @return a ticket that no earlier reading exceeds, and that every later one does
     */
    long clear() throws NotNow {
        for (Marks marks : marks()) {
            if (!marks.isLoaded()) {
                run(Operation.FORCE, List.of(mark(CURSOR, marks.shard, KeyRange.END), raise(marks, 0)));
            }
        }
        run(Step.of(Operation.CLEAR));
        List<Marks> all = marks();
        long ticket = all.stream().mapToLong(Marks::ticket).max().orElseThrow();
        run(
                Operation.FORCE,
                all.stream()
                        .map(marks -> mark(TICKET, marks.shard, ticket - marks.ticket))
                        .toList());
        return ticket;
    }

    /** By the real time, a new shard's tickets also pass those of writes that are still on their way. */
    private Charge raise(Marks marks, long storedTicket) {
        long ticket = Math.max(storedTicket, TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()));
        return mark(TICKET, marks.shard, Math.max(ticket - marks.ticket, 0));
    }

    private Charge mark(Meter meter, int shard, long amount) {
        return new Charge(meter, 1, routeTo(shard), Charge.Kind.PLAIN, amount, Charge.ALL_ROOM);
    }

    /** The middle of the shard's range of routes. */
    private long routeTo(int shard) {
        return (((2L * shard + 1) << 31) / count.getAsInt()) << 32;
    }

    private Balance[] run(Operation operation, List<Charge> charges) throws NotNow {
        return charges.isEmpty() ? new Balance[0] : run(step(operation, charges));
    }

    private Balance[] run(Step step) throws NotNow {
        Balance[] answer = store.apply(step);
        if (answer == null) {
            throw new NotNow();
        }
        return answer;
    }

    private static Step step(Operation operation, List<Charge> charges) {
        return new Step(operation, charges.toArray(Charge[]::new), Step.NO_PLACE, 0, null, Step.Hint.UPKEEP);
    }
}
