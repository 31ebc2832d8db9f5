package dev.weir.jaxrs.internal.pacing;

import java.time.Duration;

/**
 * What a server has said about one of its limits.
 *
 * @param calls how many more calls fit in the window
 * @param lowCalls the number of calls at and below which the client slows down
 */
record Quota(long calls, Duration window, long lowCalls) {

    /** Returns how long to leave before the next call: the window when none is left, else a share of it or nothing. */
    Duration pause() {
        return calls > lowCalls ? Duration.ZERO : window.dividedBy(calls + 1);
    }

    Quota minus(long spentCalls) {
        return new Quota(Math.max(0, calls - spentCalls), window, lowCalls);
    }
}
