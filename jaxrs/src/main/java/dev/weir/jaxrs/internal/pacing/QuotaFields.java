package dev.weir.jaxrs.internal.pacing;

import dev.weir.jaxrs.internal.pacing.StructuredList.Item;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a response's {@code Retry-After} and its fields of drafts 6, 11 and 12 into quotas. */
final class QuotaFields {
    /** A quota is low in its last quarter. */
    private static final int LOW_SHARE = 4;

    /** Longer windows are cut to this, which is past any wait that a client makes and safe to add to a time. */
    private static final long MAX_WINDOW_SECONDS = Duration.ofDays(3650).toSeconds();

    private final Function<String, @Nullable String> headers;

    /** Takes a function that gives all lines of a header, joined with commas. */
    QuotaFields(Function<String, @Nullable String> headers) {
        this.headers = headers;
    }

    /** Returns nothing for a response from a cache, and leaves out what is malformed. */
    List<Quota> read(int status, Instant now) {
        if (StructuredList.count(field("Age")).orElse(0) > 0) {
            return List.of();
        }
        List<Quota> listed = listed();
        List<Quota> quotas = listed.isEmpty() ? draft6() : listed;
        // Elsewhere, as on a 202, Retry-After is about one resource and not about the origin.
        if (status == 429 || status == 503 || !quotas.isEmpty()) {
            return retryAfterSeconds(now)
                    .map(seconds -> List.of(new Quota(0, window(seconds), 0)))
                    .orElse(quotas);
        }
        return quotas;
    }

    private List<Quota> listed() {
        Map<String, Item> policies = new HashMap<>();
        StructuredList.parse(field("RateLimit-Policy")).forEach(policy -> policies.put(policy.value(), policy));
        List<Quota> quotas = new ArrayList<>();
        for (Item item : StructuredList.parse(field("RateLimit"))) {
            Item policy = policies.getOrDefault(item.value(), new Item(item.value(), Map.of()));
            boolean draft12 = item.parameters().containsKey("a");
            String windowName = draft12 ? "w" : "t";
            OptionalLong seconds =
                    item.parameters().containsKey(windowName) ? item.count(windowName) : policy.count("w");
            long cost = draft12 ? Math.max(1, item.count("c").orElse(1)) : 1;
            quotas.addAll(quota(item.count(draft12 ? "a" : "r"), seconds, policy.count("q"), cost));
        }
        return quotas;
    }

    private List<Quota> draft6() {
        return quota(integer("RateLimit-Remaining"), integer("RateLimit-Reset"), integer("RateLimit-Limit"), 1);
    }

    private static List<Quota> quota(OptionalLong remaining, OptionalLong seconds, OptionalLong size, long cost) {
        if (remaining.isEmpty() || seconds.isEmpty()) {
            return List.of();
        }
        long lowCalls = size.isPresent() ? size.getAsLong() / cost / LOW_SHARE : Long.MAX_VALUE;
        return List.of(new Quota(remaining.getAsLong() / cost, window(seconds.getAsLong()), lowCalls));
    }

    private Optional<Long> retryAfterSeconds(Instant now) {
        OptionalLong seconds = StructuredList.count(field("Retry-After"));
        if (seconds.isPresent()) {
            return Optional.of(seconds.getAsLong());
        }
        // Measured on the server's own clock where it shows it, since ours may differ.
        return date("Retry-After")
                .map(due -> Math.max(
                        0, due.getEpochSecond() - date("Date").orElse(now).getEpochSecond()));
    }

    private Optional<Instant> date(String name) {
        String text = field(name);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeParseException malformed) {
            return Optional.empty();
        }
    }

    private OptionalLong integer(String name) {
        List<Item> items = StructuredList.parse(field(name));
        return items.size() == 1 ? StructuredList.count(items.get(0).value()) : OptionalLong.empty();
    }

    private String field(String name) {
        String value = headers.apply(name);
        return value == null ? "" : value.strip();
    }

    private static Duration window(long seconds) {
        return Duration.ofSeconds(Math.min(seconds, MAX_WINDOW_SECONDS));
    }
}
