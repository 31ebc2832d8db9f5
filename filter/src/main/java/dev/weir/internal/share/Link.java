package dev.weir.internal.share;

import static java.util.Objects.requireNonNullElse;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.StoreHealth;
import dev.weir.internal.work.Scheduler;
import java.lang.System.Logger.Level;
import java.util.BitSet;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/** What all of a node's lines have in common. It logs going down and coming back once each, however many it takes. */
final class Link {
    static final String NO_ANSWER = "no answer within ratelimit.store.timeout";

    private static final System.Logger LOG = System.getLogger("dev.weir");

    final Transport transport;
    final Scheduler scheduler;
    final long timeoutNanos;
    final OnFailure onFailure;

    /** Completes when the first line is up, or fails if the cluster keeps buckets another way. */
    final CompletableFuture<Boolean> firstAnswer = new CompletableFuture<>();

    volatile Witness witness = Witness.NONE;

    private final int maxBuckets;
    private final boolean shardsChosen;
    private final BitSet shardsDown = new BitSet();
    private final LongAdder roundTrips = new LongAdder();
    private final LongAdder totalNanos = new LongAdder();
    private final LongAdder replays = new LongAdder();
    private volatile int shardCount;

    Link(Transport transport, Scheduler scheduler, SharedStore.Terms terms) {
        this.transport = transport;
        this.scheduler = scheduler;
        this.timeoutNanos = terms.timeout().toNanos();
        this.onFailure = terms.onFailure();
        this.maxBuckets = terms.maxBuckets();
        this.shardsChosen = terms.shards() != null;
        this.shardCount = requireNonNullElse(terms.shards(), 1);
    }

    int shardCount() {
        return shardCount;
    }

    int capPerShard() {
        return maxBuckets / shardCount + 1;
    }

    /** Takes the running cluster's number of shards, unless this node was given one. */
    boolean adopt(int theirs) {
        if (!shardsChosen) {
            shardCount = theirs;
        }
        return !shardsChosen;
    }

    synchronized void wentDown(int shard, String cause) {
        if (shardsDown.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "Shared counting is down (" + cause + "). Until it is back, ratelimit.store.on-failure = "
                            + onFailure.name().toLowerCase(Locale.ROOT) + " applies.");
        }
        shardsDown.set(shard);
    }

    synchronized void cameBack(int shard) {
        if (shardsDown.get(shard) && shardsDown.cardinality() == 1) {
            LOG.log(Level.INFO, "Shared counting is back.");
        }
        shardsDown.clear(shard);
        firstAnswer.complete(true);
    }

    void roundTrip(long nanos, boolean replay) {
        roundTrips.increment();
        totalNanos.add(nanos);
        if (replay) {
            replays.increment();
        }
    }

    StoreHealth health(boolean lineDown, long buckets) {
        boolean missing = transport.missesPeers();
        return new StoreHealth(
                lineDown || missing,
                transport.members(),
                missing,
                buckets,
                roundTrips.sum(),
                totalNanos.sum(),
                replays.sum());
    }
}
