package dev.weir.internal.durable;

import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The set of buckets that this node has changed and not yet written. While the database is down it may grow as large as
 * the store, so it is held in arrays. Thread-safe.
 */
final class Changes {
    static final int PARTS = 16;

    private final Part[] parts = new Part[PARTS];
    private final int share;

    /** Past the cap the store evicts buckets that refill, so no more of those are noted. */
    Changes(int maxBuckets) {
        share = maxBuckets / PARTS * 2;
        Arrays.setAll(parts, i -> new Part());
    }

    /** A bucket that is here already keeps the route that it came with. */
    void add(Charge charge) {
        parts[(int) (charge.bucket() >>> 32) & (PARTS - 1)].add(charge, share);
    }

    /** Empties one part, and returns its buckets as charges of nothing. */
    List<Charge> take(int part) {
        return parts[part].take();
    }

    long size() {
        return Arrays.stream(parts).mapToLong(Part::size).sum();
    }

    private static final class Part {
        private Slots slots = new Slots(Slots.FEWEST);

        synchronized void add(Charge charge, int share) {
            if (slots.used < share || !charge.meter().refills()) {
                slots.add(charge.meter(), charge.key(), charge.route());
                slots = slots.withRoom();
            }
        }

        List<Charge> take() {
            Slots taken;
            synchronized (this) {
                taken = slots;
                slots = new Slots(Slots.FEWEST);
            }
            return taken.charges();
        }

        synchronized int size() {
            return slots.used;
        }
    }

    /** Linear probing, by keys that are digests already. */
    private static final class Slots {
        static final int FEWEST = 16;

        final @Nullable Meter[] meters;
        final long[] keys;
        final long[] routes;
        int used;

        Slots(int size) {
            meters = new Meter[size];
            keys = new long[size];
            routes = new long[size];
        }

        void add(Meter meter, long key, long route) {
            int mask = meters.length - 1;
            int slot = (int) (key ^ meter.id()) & mask;
            for (Meter there = meters[slot]; there != null; there = meters[slot]) {
                if (keys[slot] == key && there.id() == meter.id()) {
                    return;
                }
                slot = (slot + 1) & mask;
            }
            meters[slot] = meter;
            keys[slot] = key;
            routes[slot] = route;
            used++;
        }

        Slots withRoom() {
            if (used < meters.length / 4 * 3) {
                return this;
            }
            Slots larger = new Slots(2 * meters.length);
            for (int slot = 0; slot < meters.length; slot++) {
                Meter meter = meters[slot];
                if (meter != null) {
                    larger.add(meter, keys[slot], routes[slot]);
                }
            }
            return larger;
        }

        List<Charge> charges() {
            List<Charge> charges = new ArrayList<>(used);
            for (int slot = 0; slot < meters.length; slot++) {
                Meter meter = meters[slot];
                if (meter != null) {
                    charges.add(new Charge(meter, keys[slot], routes[slot], Charge.Kind.PLAIN, 0, Charge.ALL_ROOM));
                }
            }
            return charges;
        }
    }
}
