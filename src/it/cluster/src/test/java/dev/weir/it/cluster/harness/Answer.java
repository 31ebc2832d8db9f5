package dev.weir.it.cluster.harness;

import java.time.Duration;
import java.util.OptionalLong;

/** One HTTP response, and how long it took. */
public record Answer(int status, OptionalLong retryAfter, String body, Duration took) {
    public boolean passed() {
        return status == 200;
    }
}
