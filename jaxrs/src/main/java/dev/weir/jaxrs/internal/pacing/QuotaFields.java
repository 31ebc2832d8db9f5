package dev.weir.jaxrs.internal.pacing;

import dev.weir.jaxrs.internal.pacing.Quota.Policy;
import dev.weir.jaxrs.internal.pacing.Quota.Pricing;
import dev.weir.jaxrs.internal.pacing.StructuredList.Item;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a response's {@code Retry-After}, its fields of drafts 6, 7, 11 and 12, and its {@code X-RateLimit-*}. */
final class QuotaFields {
    /** Longer windows are cut to this, which is past any wait that a client makes and safe to add to a time. */
    private static final long MAX_WINDOW_SECONDS = Duration.ofDays(3650).toSeconds();

    /** A reset of this size is a point in Unix time, since no one waits 30 years; a thousandfold, in milliseconds. */
    private static final double UNIX_TIME = 1e9;

    private static final Pattern DECIMAL = Pattern.compile("\\d{1,15}(\\.\\d{1,9})?");
    private static final Item NO_POLICY = new Item("", Map.of());

    private final Function<String, @Nullable String> headers;
    private final Instant now;
    private final Map<String, Item> policies = new HashMap<>();

    /** Takes a function that gives all lines of a header, joined with commas. */
    QuotaFields(Function<String, @Nullable String> headers, Instant now) {
        this.headers = headers;
        this.now = now;
        StructuredList.parse(field("RateLimit-Policy")).forEach(policy -> policies.put(word(policy.value()), policy));
    }

    /** Returns nothing for a response from a cache, and leaves out what is malformed. */
    List<Quota> quotas() {
        if (isCached()) {
            return List.of();
        }
        List<Item> items = StructuredList.parse(field("RateLimit"));
        return items.isEmpty()
                ? draft7()
                        .or(() -> separate("RateLimit-"))
                        .or(() -> separate("X-RateLimit-"))
                        .or(() -> separate("X-Rate-Limit-"))
                        .stream()
                        .toList()
                : listed(items);
    }

    Optional<Duration> retryAfter(int status) {
        String text = field("Retry-After");
        // Elsewhere, as on a 202, Retry-After is about one resource and not about the origin.
        if (text.isEmpty() || isCached() || (status != 429 && status != 503 && quotas().isEmpty())) {
            return Optional.empty();
        }
        OptionalLong seconds = StructuredList.count(text);
        return seconds.isPresent()
                ? Optional.of(window(seconds.getAsLong()))
                : HttpDates.parse(text, now).map(due -> window(due.getEpochSecond() - serverSeconds()));
    }

    private List<Quota> listed(List<Item> items) {
        List<Quota> quotas = new ArrayList<>();
        for (Item item : items) {
            Item policy = policies.getOrDefault(word(item.value()), NO_POLICY);
            String unit = word(policy.parameters().getOrDefault("qu", ""));
            boolean draft12 = item.parameters().containsKey("a");
            String windowName = draft12 ? "w" : "t";
            OptionalLong remaining = item.count(draft12 ? "a" : "r");
            OptionalLong seconds =
                    item.parameters().containsKey(windowName) ? item.count(windowName) : policy.count("w");
            // A place comes back when a call ends, not with time, so there is no pace to keep.
            if (remaining.isPresent() && seconds.isPresent() && !unit.equals("concurrent-requests")) {
                Pricing pricing =
                        unit.equals("content-bytes") ? Pricing.BY_BODY : draft12 ? Pricing.STATED : Pricing.UNSTATED;
                quotas.add(new Quota(
                        new Policy(word(item.value()), policy.count("q").orElse(0), period(policy), pricing),
                        remaining.getAsLong(),
                        window(seconds.getAsLong()),
                        pricing == Pricing.STATED ? Math.max(1, item.count("c").orElse(1)) : 1));
            }
        }
        return quotas;
    }

    /** Its field is a dictionary of numbers, which reads as one item's parameters do. */
    private Optional<Quota> draft7() {
        return StructuredList.parse("all;" + field("RateLimit").replace(',', ';')).stream()
                .findFirst()
                .flatMap(all -> unnamed(all.count("limit"), all.count("remaining"), all.count("reset")));
    }

    private Optional<Quota> separate(String prefix) {
        return unnamed(integer(prefix + "Limit"), integer(prefix + "Remaining"), resetSeconds(prefix + "Reset"));
    }

    /** These dialects know a policy by its size. */
    private Optional<Quota> unnamed(OptionalLong size, OptionalLong remaining, OptionalLong seconds) {
        if (remaining.isEmpty() || seconds.isEmpty()) {
            return Optional.empty();
        }
        Duration period = period(policies.getOrDefault(String.valueOf(size.orElse(0)), NO_POLICY));
        return Optional.of(new Quota(
                new Policy("", size.orElse(0), period, Pricing.UNSTATED),
                remaining.getAsLong(),
                window(seconds.getAsLong()),
                1));
    }

    private OptionalLong resetSeconds(String name) {
        if (!DECIMAL.matcher(field(name)).matches()) {
            return OptionalLong.empty();
        }
        double reset = Double.parseDouble(field(name));
        long seconds = (long) Math.ceil(reset >= 1000 * UNIX_TIME ? reset / 1000 : reset);
        return OptionalLong.of(reset >= UNIX_TIME ? seconds - serverSeconds() : seconds);
    }

    /** The server's own clock where it shows it, since ours may differ. */
    private long serverSeconds() {
        return HttpDates.parse(field("Date"), now).orElse(now).getEpochSecond();
    }

    private boolean isCached() {
        return StructuredList.count(field("Age")).orElse(0) > 0;
    }

    private OptionalLong integer(String name) {
        List<Item> items = StructuredList.parse(field(name));
        return items.size() == 1 ? StructuredList.count(items.get(0).value()) : OptionalLong.empty();
    }

    private String field(String name) {
        String value = headers.apply(name);
        return value == null ? "" : value.strip();
    }

    /** A name is the same as a token or a string, in any letter case. */
    private static String word(String value) {
        return value.replace("\"", "").toLowerCase(Locale.ROOT);
    }

    private static Duration period(Item policy) {
        return window(policy.count("w").orElse(0));
    }

    private static Duration window(long seconds) {
        return Duration.ofSeconds(Math.max(0, Math.min(seconds, MAX_WINDOW_SECONDS)));
    }
}
