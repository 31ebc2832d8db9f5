package dev.weir.internal.config;

import dev.weir.internal.text.Durations;
import java.time.Duration;

/** Where buckets live, and how many. */
public record StoreSettings(Duration timeout, OnFailure onFailure, int maxBuckets, ClusterSettings cluster) {
    static StoreSettings read(Values values) {
        return new StoreSettings(
                values.get("store.timeout", "1s", StoreSettings::timeout),
                values.get("store.on-failure", "local", text -> Values.word(text, OnFailure.class)),
                values.number("store.max-buckets", 2_000_000, 1000, 200_000_000),
                ClusterSettings.read(values));
    }

    private static Duration timeout(String text) {
        Duration timeout = Durations.parse(text);
        if (timeout.isZero() || timeout.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("expected from 1ms to 1m, such as 500ms");
        }
        return timeout;
    }
}
