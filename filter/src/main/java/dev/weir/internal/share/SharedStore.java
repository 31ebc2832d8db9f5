package dev.weir.internal.share;

import dev.weir.internal.config.OnFailure;
import dev.weir.internal.store.Balance;
import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Step;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import dev.weir.internal.work.Scheduler;
import dev.weir.internal.work.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Buckets shared with other nodes. With one shard a step is one round trip to one owner. With more, a step whose
 * charges lie apart is a sequence of atomic steps, with a give-back if a later one refuses.
 */
public final class SharedStore implements Store {
    private static final long START_NANOS = TimeUnit.SECONDS.toNanos(8);

    /** What the settings ask for. Shards is null for the running cluster's number, or 1 for a new cluster. */
    public record Terms(
            Duration timeout,
            OnFailure onFailure,
            int maxBuckets,
            @Nullable Integer shards) {}

    private final KeyHash keys = new DigestHash();
    private final Link link;
    private final Notices notices;
    private final LongSupplier nanoClock;
    private final RecentRefusals refusals;
    private volatile List<RemoteShard> shards = List.of();

    private SharedStore(Link link, Notices notices, LongSupplier nanoClock) {
        this.link = link;
        this.notices = notices;
        this.nanoClock = nanoClock;
        this.refusals = new RecentRefusals(nanoClock);
    }

    /** Begins to connect. Closing the store leaves the transport and the scheduler to the caller. */
    public static SharedStore open(
            Transport transport, Notices notices, Scheduler scheduler, Terms terms, LongSupplier nanoClock) {
        SharedStore store = new SharedStore(new Link(transport, scheduler, terms), notices, nanoClock);
        notices.onReset(store::forget);
        store.grow(1);
        scheduler.every(
                Leases.RENEW_NANOS,
                () -> (store.link.firstAnswer.isDone() ? store.shards() : store.shards).forEach(RemoteShard::tend));
        return store;
    }

    /**
     * Waits a few seconds for every shard to answer. Where one does not, the node begins in an outage.
     *
     * @throws Mismatch if the cluster keeps buckets another way
     */
    public void awaitCluster() {
        if (link.transport.isLone()) {
            return;
        }
        long deadline = System.nanoTime() + START_NANOS;
        try {
            if (Waits.upTo(START_NANOS, link.firstAnswer)) {
                link.firstAnswer.join();
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof Mismatch mismatch ? mismatch : e;
        }
        List<RemoteShard> all = shards();
        for (int i = 0; i < all.size(); i++) {
            if (!Waits.upTo(deadline - System.nanoTime(), all.get(i).reached)
                    && all.get(i).isDown()) {
                link.wentDown(i, "the cluster has not answered yet");
            }
        }
    }

    public void showTo(Witness witness) {
        link.witness = witness;
    }

    public int shardCount() {
        return link.shardCount();
    }

    /** Waits a bounded time until the owners have heard of what has passed unconfirmed. */
    public void awaitConfirmed() {
        shards.forEach(RemoteShard::awaitConfirmed);
    }

    @Override
    public KeyHash keys() {
        return keys;
    }

    @Override
    public Balance @Nullable [] apply(Step step) {
        if (step.hint() == Step.Hint.UPKEEP) {
            return route(step);
        }
        switch (step.operation()) {
            case TAKE -> {
                Balance[] repeated = refusals.recall(step);
                return repeated != null ? repeated : refusals.remembering(step, () -> route(step));
            }
            case GIVE_BACK -> {
                Arrays.stream(step.charges()).forEach(charge -> refusals.refunded(charge.meter()));
                return route(step);
            }
            case RESET, CLEAR -> {
                Balance[] answer = route(step);
                forget(step);
                notices.announceReset(step);
                return answer;
            }
            default -> {
                return route(step);
            }
        }
    }

    @Override
    public boolean answersAtOnce(Step step) {
        return shards.get(0).isLone() || refusals.recall(step) != null;
    }

    @Override
    public StoreHealth health() {
        List<RemoteShard> all = shards();
        return link.health(
                all.stream().anyMatch(RemoteShard::isDown),
                all.stream().mapToLong(RemoteShard::buckets).sum());
    }

    @Override
    public void close() {
        shards.forEach(RemoteShard::close);
    }

    private Balance @Nullable [] route(Step step) {
        List<RemoteShard> all = shards();
        if (all.size() == 1) {
            return all.get(0).apply(step, link.timeoutNanos);
        } else if (step.charges().length > 0) {
            return new Sequence(all, link.timeoutNanos, refusals).run(step);
        }
        long unanswered = all.stream()
                .filter(shard -> shard.apply(step, link.timeoutNanos) == null)
                .count();
        return unanswered == 0 ? new Balance[0] : null;
    }

    private void forget(Step reset) {
        refusals.clear();
        shards.forEach(shard -> shard.forget(reset));
    }

    private List<RemoteShard> shards() {
        List<RemoteShard> known = shards;
        int count = link.shardCount();
        return known.size() == count ? known : grow(count).subList(0, count);
    }

    private synchronized List<RemoteShard> grow(int count) {
        List<RemoteShard> more = new ArrayList<>(shards);
        while (more.size() < count) {
            RemoteShard shard = new RemoteShard(more.size(), link, nanoClock, this::shards);
            more.add(shard);
            link.scheduler.after(0, shard::tend);
        }
        shards = List.copyOf(more);
        return shards;
    }
}
