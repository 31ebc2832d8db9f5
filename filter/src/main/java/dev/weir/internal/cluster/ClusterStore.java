package dev.weir.internal.cluster;

import com.hazelcast.map.IMap;
import com.hazelcast.topic.ITopic;
import dev.weir.internal.config.OnFailure;
import dev.weir.internal.config.StoreSettings;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Shard;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.StoreHealth;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/** Buckets shared through Hazelcast, with this node's own count to fall back on. */
public final class ClusterStore implements Store {
    private final KeyHash keys = new DigestHash();
    private final Membership membership;
    private final long timeoutNanos;
    private final boolean countAlone;
    private final LongSupplier nanoClock;
    private final Outages outages;
    private final RecentRefusals refusals;
    private final List<Sender> senders = new ArrayList<>();

    /** What this node counts while a shard is down. It also holds the buckets last seen with no room left. */
    private final List<Shard> standIns = new ArrayList<>();

    private final ITopic<long[]> notices;
    private final UUID subscription;
    private volatile Runnable onFormsChanged = () -> {};

    /** Takes over the membership, and returns once every shard has answered. */
    public static ClusterStore open(
            Membership membership, String namespace, StoreSettings settings, LongSupplier nanoClock) {
        try {
            return Errand.call(() -> new ClusterStore(membership, namespace, settings, nanoClock));
        } catch (RuntimeException e) {
            membership.close();
            throw e;
        }
    }

    private ClusterStore(Membership membership, String namespace, StoreSettings settings, LongSupplier nanoClock) {
        this.membership = membership;
        this.timeoutNanos = settings.timeout().toNanos();
        this.countAlone = settings.onFailure() == OnFailure.LOCAL;
        this.nanoClock = nanoClock;
        this.outages = new Outages(settings.onFailure());
        this.refusals = new RecentRefusals(nanoClock);

        IMap<Integer, SharedShard> map = BucketMap.open(membership.instance(), namespace);
        int shards = settings.cluster().shards();
        Sender.Terms terms = new Sender.Terms(shards, settings.maxBuckets() / shards + 1, timeoutNanos);
        try {
            for (int i = 0; i < shards; i++) {
                Integer key = i;
                UnaryOperator<long[]> transport = batch -> map.executeOnKey(key, new BatchProcessor(batch));
                senders.add(new Sender("weir-shard-" + i, terms, transport, outages));
                senders.get(i).start();
                standIns.add(new Shard(nanoClock));
                standIns.get(i).capAt(terms.capPerShard());
            }
            notices = membership.instance().getTopic(map.getName());
            subscription = notices.addMessageListener(message -> hear(message.getMessageObject()));
        } catch (RuntimeException e) {
            senders.forEach(Sender::stop);
            throw e;
        }
    }

    @Override
    public KeyHash keys() {
        return keys;
    }

    @Override
    public int shardOf(long route) {
        return (int) (((route >>> 32) * senders.size()) >>> 32);
    }

    @Override
    public long deadline() {
        return System.nanoTime() + timeoutNanos;
    }

    @Override
    public boolean apply(Operation operation, Charge step, long deadline) {
        return switch (operation) {
            case TAKE, TAKE_GATE -> refusals.recall(step) || ask(operation, step, deadline);
            case PEEK -> ask(operation, step, deadline);
            case GIVE_BACK -> giveBack(step, deadline);
            case RESET -> tell(Wire.step(operation, step), List.of(senders.get(step.shard)));
        };
    }

    @Override
    public boolean recallRefusal(Charge step) {
        return refusals.recall(step);
    }

    @Override
    public boolean clear() {
        return tell(new long[] {Wire.CLEAR}, senders);
    }

    /** Leaves out shards that are down. */
    @Override
    public long sweep() {
        standIns.forEach(Shard::sweep);
        long live = 0;
        for (Sender sender : senders) {
            LongBuffer answer = sender.call(new long[] {Wire.SWEEP}, deadline());
            live += answer == null ? 0 : answer.get();
        }
        return live;
    }

    @Override
    public void announceFormsChanged() {
        announce(new long[] {Wire.FORMS_CHANGED});
    }

    @Override
    public void onFormsChanged(Runnable action) {
        onFormsChanged = action;
    }

    @Override
    public StoreHealth health() {
        return outages.health();
    }

    @Override
    public void close() {
        senders.forEach(Sender::stop);
        if (membership.instance().getLifecycleService().isRunning()) {
            Errand.run(() -> notices.removeMessageListener(subscription));
        }
        membership.close();
        try {
            for (Sender sender : senders) {
                sender.awaitStopped();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean ask(Operation operation, Charge step, long deadline) {
        long askedAt = nanoClock.getAsLong();
        LongBuffer answer = senders.get(step.shard).call(Wire.step(operation, step), deadline);
        if (answer == null) {
            return countAlone && applyAlone(operation, step);
        }
        Wire.readAnswer(answer, step);
        refusals.remember(step, askedAt);
        for (Charge charge = step; charge != null; charge = charge.next) {
            if (countAlone && charge.waitNanos(charge.debtAfterNanos()) > 0) {
                standIns.get(step.shard).setDebt(charge.meter, charge.key, charge.debtAfterNanos());
            }
        }
        return true;
    }

    private boolean applyAlone(Operation operation, Charge step) {
        standIns.get(step.shard).apply(operation, step, Shard.Changes.IGNORED);
        for (Charge charge = step; charge != null; charge = charge.next) {
            charge.countedAlone = true;
        }
        return true;
    }

    private boolean giveBack(Charge step, long deadline) {
        if (step.countedAlone) {
            return applyAlone(Operation.GIVE_BACK, step);
        }
        for (Charge charge = step; charge != null; charge = charge.next) {
            refusals.neverFor(charge.meter);
            if (countAlone && charge.waitNanos(charge.debtNanos + charge.amountNanos) > 0) {
                standIns.get(step.shard).setDebt(charge.meter, charge.key, charge.debtNanos);
            }
        }
        return senders.get(step.shard).callEventually(Wire.step(Operation.GIVE_BACK, step), deadline);
    }

    /** Runs a step that makes buckets full, and has every node drop what it remembers of them. */
    private boolean tell(long[] step, List<Sender> recipients) {
        boolean answered = true;
        for (Sender sender : recipients) {
            answered &= sender.call(step, deadline()) != null;
        }
        announce(step);
        return answered;
    }

    /** Others may miss it: what they remember of refusals and of forms lapses by itself soon after. */
    private void announce(long[] step) {
        Words notice = new Words(1 + step.length);
        notice.add(Wire.VERSION);
        notice.add(step);
        hear(notice.toArray());
        notices.publishAsync(notice.toArray());
    }

    private void hear(long[] notice) {
        LongBuffer in = LongBuffer.wrap(notice);
        if (in.get() != Wire.VERSION) {
            return;
        }
        long header = in.get();
        switch (Wire.kind(header)) {
            case Wire.FORMS_CHANGED -> onFormsChanged.run();
            case Wire.CLEAR -> {
                refusals.clear();
                standIns.forEach(Shard::clear);
            }
            default -> {
                Charge step = Wire.readStep(header, in);
                for (Charge charge = step; charge != null; charge = charge.next) {
                    refusals.forget(charge);
                }
                standIns.forEach(shard -> shard.apply(Operation.RESET, step, Shard.Changes.IGNORED));
            }
        }
    }
}
