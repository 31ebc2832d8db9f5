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
        long admitted = 0;
        while (admitted <= quota && admits(client)) {
            admitted++;
        }
        if (admitted != quota) {
            throw new IllegalStateException("A client with a quota of " + quota + " got " + admitted + " requests");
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
