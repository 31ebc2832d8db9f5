package dev.weir.jaxrs.internal.pacing;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/**
 * When the next call to one origin may leave. Between responses it counts the calls that left against the last known
 * quotas, so that threads which share a client do not all spend the same remainder. Times are readings of one
 * nanosecond timer. Not thread-safe.
 */
final class Pace {
    /** The greatest share by which jitter lengthens a pause. It never shortens one. */
    private static final double JITTER = 0.1;

    /** Once the quotas have lapsed, one call goes ahead to fetch new ones. The others wait for it this long at most. */
    private static final Duration SCOUT_LEAD = Duration.ofSeconds(1);

    private final DoubleSupplier random;
    private List<Quota> quotas = List.of();
    private long quotasLapseNanos;
    private long readyNanos;
    private long lastCall;
    private long lastAnsweredCall;

    Pace(long nowNanos, DoubleSupplier random) {
        this.readyNanos = nowNanos;
        this.random = random;
    }

    long waitNanos(long nowNanos) {
        return Math.max(0, readyNanos - nowNanos);
    }

    /** Counts a call that leaves now, and returns its number. */
    long depart(long nowNanos) {
        if (!quotas.isEmpty() && nowNanos - quotasLapseNanos >= 0) {
            quotas = List.of();
            readyNanos = nowNanos + SCOUT_LEAD.toNanos();
        } else if (waitNanos(nowNanos) == 0) {
            spend(1, nowNanos);
        }
        return ++lastCall;
    }

    /** Takes in what the response to a call said, which may be nothing. */
    void answered(long call, List<Quota> reported, long nowNanos) {
        if (reported.isEmpty()) {
            if (quotas.isEmpty() && call == lastCall) {
                readyNanos = nowNanos;
            }
            return;
        }
        // A response that was overtaken is old news, unless it says that nothing is left.
        if (call < lastAnsweredCall && reported.stream().allMatch(quota -> quota.calls() > 0)) {
            return;
        }
        lastAnsweredCall = Math.max(lastAnsweredCall, call);
        quotas = reported;
        quotasLapseNanos = nowNanos + longestNanos(Quota::window);
        spend(lastCall - call, nowNanos);
    }

    private void spend(long calls, long nowNanos) {
        quotas = quotas.stream().map(quota -> quota.minus(calls)).toList();
        long pauseNanos = longestNanos(Quota::pause);
        readyNanos = nowNanos + pauseNanos + (long) (pauseNanos * JITTER * random.getAsDouble());
    }

    private long longestNanos(Function<Quota, Duration> length) {
        return quotas.stream()
                .map(length)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
