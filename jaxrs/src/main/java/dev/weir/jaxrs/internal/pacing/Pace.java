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
    private final Prices prices = new Prices();
    private List<Quota> quotas = List.of();
    private long quotasLapseNanos;
    private long pauseFromNanos;
    private double stretch;
    private Call last = new Call(0, 0);
    private long lastAnsweredCall;

    /** @param bytesSoFar the bodies of all calls up to and including this one */
    record Call(long number, long bytesSoFar) {}

    Pace(long nowNanos, DoubleSupplier random) {
        this.pauseFromNanos = nowNanos;
        this.random = random;
    }

    long waitNanos(long bodyBytes, long nowNanos) {
        long pauseNanos = (long) Math.ceil(longestNanos(quota -> quota.pause(bodyBytes)) * stretch);
        return Math.max(0, pauseFromNanos + pauseNanos - nowNanos);
    }

    /** Counts a call that leaves now. */
    Call depart(long bodyBytes, long nowNanos) {
        if (!quotas.isEmpty() && nowNanos - quotasLapseNanos >= 0) {
            quotas = List.of();
            pauseFromNanos = nowNanos + SCOUT_LEAD.toNanos();
        } else if (waitNanos(bodyBytes, nowNanos) == 0) {
            spend(1, bodyBytes, nowNanos);
        }
        last = new Call(last.number + 1, last.bytesSoFar + bodyBytes);
        return last;
    }

    /** Takes in what the response to a call said, which may be nothing. */
    void answered(Call call, List<Quota> reported, long nowNanos) {
        if (reported.isEmpty()) {
            if (quotas.isEmpty() && call.equals(last)) {
                pauseFromNanos = nowNanos;
            }
            return;
        }
        List<Quota> priced = reported.stream()
                .map(quota -> prices.price(quota, call.number, last.number, nowNanos))
                .toList();
        // A response that was overtaken is old news, unless it says that nothing is left.
        if (call.number < lastAnsweredCall && priced.stream().noneMatch(Quota::isSpent)) {
            return;
        }
        lastAnsweredCall = Math.max(lastAnsweredCall, call.number);
        quotas = priced;
        quotasLapseNanos = nowNanos + longestNanos(Quota::window);
        spend(last.number - call.number, last.bytesSoFar - call.bytesSoFar, nowNanos);
    }

    private void spend(long calls, long bodyBytes, long nowNanos) {
        quotas = quotas.stream().map(quota -> quota.minus(calls, bodyBytes)).toList();
        pauseFromNanos = nowNanos;
        stretch = 1 + JITTER * random.getAsDouble();
    }

    private long longestNanos(Function<Quota, Duration> length) {
        return quotas.stream()
                .map(length)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
