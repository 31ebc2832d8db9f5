package dev.weir.internal.share;

import dev.weir.internal.store.Balance;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The places that this node's running requests hold in one shard, which it renews for as long as they run. */
final class Leases {
    static final long RENEW_NANOS = Replica.LEASE_NANOS / 4;

    private record Place(long number, long bucket) {}

    private record Lease(Charge charge, long round) {}

    private final Line line;
    private final Map<Place, Lease> leases = new ConcurrentHashMap<>();
    private final AtomicLong round = new AtomicLong();

    Leases(Line line) {
        this.line = line;
    }

    void taken(Step step, Balance[] answer) {
        for (int i = 0; i < answer.length; i++) {
            Charge charge = step.charges()[i];
            if (answer[i].holds(charge) && answer[i].taken()) {
                leases.put(new Place(step.place(), charge.bucket()), new Lease(charge, round.get()));
            }
        }
    }

    void givenUp(Step step) {
        for (Charge charge : step.charges()) {
            leases.remove(new Place(step.place(), charge.bucket()));
        }
    }

    /** @param all whether also those taken since the last round, which the owner may not know after an outage */
    void renew(boolean all) {
        long current = round.getAndIncrement();
        leases.forEach((place, lease) -> {
            if (all || lease.round < current) {
                line.post(force(lease.charge, place), false, answer -> {
                    // The request may have ended meanwhile, and the renewal have arrived last.
                    if (!leases.containsKey(place)) {
                        line.post(force(lease.charge.of(0), place));
                    }
                });
            }
        });
    }

    private static Step force(Charge charge, Place place) {
        return new Step(Operation.FORCE, new Charge[] {charge}, place.number, 0, null, Step.Hint.NONE);
    }
}
