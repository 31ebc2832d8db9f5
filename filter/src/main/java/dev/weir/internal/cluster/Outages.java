package dev.weir.internal.cluster;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.StoreHealth;
import java.lang.System.Logger.Level;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/** Watches all of a node's senders, and logs going down and coming back once each, however many shards it takes. */
final class Outages {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final OnFailure onFailure;
    private final LongAdder roundTrips = new LongAdder();
    private final LongAdder totalNanos = new LongAdder();
    private int shardsDown;

    Outages(OnFailure onFailure) {
        this.onFailure = onFailure;
    }

    synchronized void began(String cause) {
        if (++shardsDown == 1) {
            LOG.log(
                    Level.WARNING,
                    "Shared counting is down (" + cause + "). Until it is back, ratelimit.store.on-failure = "
                            + onFailure.name().toLowerCase(Locale.ROOT) + " applies.");
        }
    }

    synchronized void ended() {
        if (--shardsDown == 0) {
            LOG.log(Level.INFO, "Shared counting is back.");
        }
    }

    void roundTrip(long nanos) {
        roundTrips.increment();
        totalNanos.add(nanos);
    }

    synchronized StoreHealth health() {
        return new StoreHealth(shardsDown > 0, roundTrips.sum(), totalNanos.sum());
    }
}
