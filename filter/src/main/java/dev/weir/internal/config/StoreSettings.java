package dev.weir.internal.config;

import dev.weir.internal.text.Durations;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where buckets live, and how many.
 *
 * @param database null if it is not set; else {@code none}, a JNDI name or a JDBC URL, which may hold a password
 */
public record StoreSettings(
        Duration timeout,
        OnFailure onFailure,
        int maxBuckets,
        @Nullable String database,
        ClusterSettings cluster) {
    static StoreSettings read(Values values) {
        return new StoreSettings(
                values.get("store.timeout", "1s", StoreSettings::timeout),
                values.get("store.on-failure", "local", text -> Values.word(text, OnFailure.class)),
                values.number("store.max-buckets", 2_000_000, 1000, 200_000_000),
                values.optional("store.database", text -> text.equalsIgnoreCase("none") ? "none" : text),
                ClusterSettings.read(values));
    }

    /** Leaves the database out. */
    @Override
    public String toString() {
        return "StoreSettings" + List.of(timeout, onFailure, maxBuckets, cluster);
    }

    private static Duration timeout(String text) {
        Duration timeout = Durations.parse(text);
        if (timeout.toMillis() < 1 || timeout.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("expected from 1ms to 1m, such as 500ms");
        }
        return timeout;
    }
}
