package dev.weir.bench.measure;

import dev.weir.Limit;
import java.time.Duration;
import java.util.List;

/**
 * The limits that all sides enforce. Their window is a day, so a bucket stays live for the whole run; crowds are large
 * enough that no client in them runs out.
 */
public record Limits(Limit perClient) {
    public static final String FORM = "contact";

    /** The cap of each side's store in the process. */
    public static final int MAX_BUCKETS = 10_000_000;

    /** For a bucket that a large part of all requests is charged to. */
    public static final Limit ROOMY = perDay(1_000_000_000);

    /** How many requests a client may run at once: more than any load has callers for one client. */
    public static final int PLACES = 100;

    /** How long a caller would wait for its turn: far less than a unit takes to come back. */
    public static final Duration LONGEST_WAIT = Duration.ofMillis(100);

    /** A smoke run's crowds are a fiftieth, so its quota is cut by far less, or a quick side would spend it. */
    public static Limits of(Mode mode) {
        return new Limits(perDay(mode == Mode.SMOKE ? 200 : 1_000));
    }

    public static Limit perDay(long quota) {
        return new Limit(quota, Duration.ofDays(1));
    }

    /** The limits of one visitor on one form. */
    public List<Limit> perVisitor() {
        return List.of(perClient);
    }

    /** Returns {@code gate} once it has held {@link Crowd#FLOODER} to exactly the limit of a client. */
    public Gate proven(Gate gate) {
        gate.exhaust(Crowd.FLOODER, perClient.quota());
        return gate;
    }
}
