package dev.weir.bench.measure;

import java.util.stream.IntStream;

/** A limiter with a kind of request: the call that is timed. Safe for many threads. */
@FunctionalInterface
public interface Gate {

    /** Decides one request from the client with this number. */
    boolean admits(int client);

    /**
     * Spends a new client's whole allowance, and fails unless exactly {@code quota} requests pass. A side that admits
     * everything in a measurement shows by this that it limits at all.
     */
    default void exhaust(int client, long quota) {
        exhaust(client, quota, quota);
    }

    /** The same, for a side that is not meant to be exact. */
    default void exhaust(int client, long least, long most) {
        long admitted = 0;
        while (admitted <= most && admits(client)) {
            admitted++;
        }
        if (admitted < least || admitted > most) {
            throw new IllegalStateException("A client got " + admitted + " requests, and not " + least + " to " + most);
        }
    }

    /** Sends one request from each of {@code count} clients, and returns the share that passed. */
    default double fill(int firstClient, int count) {
        return (double) IntStream.range(firstClient, firstClient + count)
                        .filter(this::admits)
                        .count()
                / count;
    }
}
