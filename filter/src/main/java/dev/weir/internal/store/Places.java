package dev.weir.internal.store;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What running requests hold of their buckets. A place has its request's number, so taking, renewing and giving it up
 * can each be repeated without harm; and it has a lease, so the places of a node that dies return by themselves. Not
 * thread-safe.
 */
final class Places {
    record Place(long weight, long lapsesAt) {}

    interface Visitor<E extends Exception> {
        void visit(long bucket, long number, Place place) throws E;
    }

    private final Map<Long, Holders> byBucket = new HashMap<>();

    long held(long bucket, long now) {
        Holders holders = byBucket.get(bucket);
        return holders == null ? 0 : holders.weight(now);
    }

    void hold(long bucket, long number, Place place) {
        Holders holders = byBucket.computeIfAbsent(bucket, unused -> new Holders());
        holders.remove(number);
        holders.places.put(number, place);
        holders.weight += place.weight;
    }

    /** Says whether the place was held. */
    boolean free(long bucket, long number) {
        Holders holders = byBucket.get(bucket);
        boolean held = holders != null && holders.remove(number);
        if (held && holders != null && holders.places.isEmpty()) {
            byBucket.remove(bucket);
        }
        return held;
    }

    void sweep(long now) {
        byBucket.values().removeIf(holders -> holders.weight(now) == 0 && holders.places.isEmpty());
    }

    int count() {
        return byBucket.values().stream()
                .mapToInt(holders -> holders.places.size())
                .sum();
    }

    <E extends Exception> void forEach(Visitor<E> visitor) throws E {
        for (Map.Entry<Long, Holders> bucket : byBucket.entrySet()) {
            for (Map.Entry<Long, Place> place : bucket.getValue().places.entrySet()) {
                visitor.visit(bucket.getKey(), place.getKey(), place.getValue());
            }
        }
    }

    private static final class Holders {
        /** In the order of their last renewal, so the lapsed ones come first. */
        final Map<Long, Place> places = new LinkedHashMap<>(4);

        long weight;

        long weight(long now) {
            for (Iterator<Place> oldestFirst = places.values().iterator(); oldestFirst.hasNext(); ) {
                Place place = oldestFirst.next();
                if (place.lapsesAt > now) {
                    break;
                }
                weight -= place.weight;
                oldestFirst.remove();
            }
            return weight;
        }

        boolean remove(long number) {
            Place place = places.remove(number);
            weight -= place == null ? 0 : place.weight;
            return place != null;
        }
    }
}
