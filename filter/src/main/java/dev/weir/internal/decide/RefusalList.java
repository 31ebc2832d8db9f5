package dev.weir.internal.decide;

import dev.weir.RefusedClient;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Operation;
import dev.weir.internal.store.Step;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The clients that this node has refused lately, in a table of fixed size. A client has a few slots to choose from, and
 * where all are taken it replaces the one that has been quiet the longest, if that is a second. Thread-safe without a lock: two threads may
 * list a new client twice, so readers add up what has the same id.
 */
public final class RefusalList {
    private static final int SLOTS = 1024;
    private static final int CHOICES = 8;

    /** A flood from more clients than there are slots would otherwise make a new listing for each refusal. */
    private static final long QUIET_MILLIS = 1000;

    private final AtomicReferenceArray<Listing> slots = new AtomicReferenceArray<>(SLOTS);
    private final InstantSource clock;
    private final KeyHash keys;
    private volatile boolean on;

    public RefusalList(InstantSource clock, KeyHash keys) {
        this.clock = clock;
        this.keys = keys;
    }

    /** Off, it forgets everyone. */
    public void turn(boolean listing) {
        on = listing;
        sweep();
    }

    void add(Verdict verdict) {
        if (!on) {
            return;
        }
        long now = clock.millis();
        Listing listing = listingFor(verdict, now);
        if (listing != null) {
            listing.add(verdict, now);
            verdict.listIn(listing);
        }
    }

    /** Those that still have to wait, or were refused in the last minute. */
    public List<RefusedClient> current() {
        long now = clock.millis();
        return show(listing -> listing.isCurrent(now));
    }

    /** What stands for a key or a request id in a search, and does not give it away. */
    public long mark(Key key) {
        return key.hashWith(keys);
    }

    /** The marks of whoever those bills are for. */
    public Stream<Long> marks(List<Bill> bills) {
        return bills.stream().flatMap(bill -> bill.claims.stream()).map(claim -> mark(claim.who()));
    }

    public List<RefusedClient> find(Set<Long> marks) {
        return show(listing -> listing.hasAny(marks, keys));
    }

    /** What to reset so that the client with that id passes. */
    public List<Bill> billsOf(String id, Decider decider) {
        return listings()
                .filter(listing -> listing.id(keys).equals(id))
                .map(listing -> {
                    Bill bill = decider.open(List.of());
                    listing.claims().forEach(bill::add);
                    return bill;
                })
                .toList();
    }

    /** Hears of a step that has reset some buckets or cleared all, on any node. */
    public void heardOf(Step reset) {
        Set<Long> buckets = Arrays.stream(reset.charges()).map(Charge::bucket).collect(Collectors.toSet());
        lift(denial -> reset.operation() == Operation.CLEAR
                || (denial.claim() != null
                        && buckets.contains(denial.claim().charge().bucket())));
    }

    /** A rule that is gone, or has other numbers, no longer holds anyone back. */
    public void keepOnly(Predicate<RuleSettings> inForce) {
        lift(denial ->
                denial.policy().rule() != null && !inForce.test(denial.policy().rule()));
    }

    @SuppressWarnings("NullAway") // An empty slot holds null.
    public void sweep() {
        long now = clock.millis();
        for (int i = 0; i < SLOTS; i++) {
            Listing listing = slots.get(i);
            if (listing != null && (!on || listing.hasLapsed(now))) {
                slots.compareAndSet(i, listing, null);
            }
        }
    }

    private @Nullable Listing listingFor(Verdict verdict, long now) {
        Denial denial = verdict.denial();
        int hash = (denial.who().hashCode() * 31 + denial.policy().name().hashCode()) * 0x9E3779B9;
        int first = hash >>> Integer.numberOfLeadingZeros(SLOTS - 1);
        int quietest = first;
        long quietSince = Long.MAX_VALUE;
        for (int i = 0; i < CHOICES; i++) {
            int slot = (first + i) % SLOTS;
            Listing listing = slots.get(slot);
            if (listing != null && listing.hash == hash && listing.isFor(denial) && !listing.hasLapsed(now)) {
                return listing;
            }
            long since = listing == null ? Long.MIN_VALUE : listing.lastMillis();
            if (since < quietSince) {
                quietest = slot;
                quietSince = since;
            }
        }
        if (quietSince > now - QUIET_MILLIS) {
            return null;
        }
        Listing listing = new Listing(hash, verdict, now);
        slots.set(quietest, listing);
        return listing;
    }

    private void lift(Predicate<Denial> chosen) {
        listings().filter(listing -> chosen.test(listing.denial())).forEach(Listing::lift);
    }

    private List<RefusedClient> show(Predicate<Listing> chosen) {
        long now = clock.millis();
        return listings().filter(chosen).map(listing -> listing.show(keys, now)).toList();
    }

    private Stream<Listing> listings() {
        long now = clock.millis();
        return IntStream.range(0, SLOTS)
                .mapToObj(slots::get)
                .filter(Objects::nonNull)
                .filter(listing -> !listing.hasLapsed(now));
    }
}
