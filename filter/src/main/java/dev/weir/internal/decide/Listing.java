package dev.weir.internal.decide;

import dev.weir.RefusedClient;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One client's refusals under one rule, on this node. Thread-safe without a lock: of two at once, either is the last. */
final class Listing {
    /** People quote the first refusal that they saw, or a recent one. */
    private static final int FIRST_IDS = 8;

    private static final int LAST_IDS = 24;
    private static final long CURRENT_MILLIS = TimeUnit.MINUTES.toMillis(1);
    private static final long KEPT_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** A resolver may give the API key itself as the identity. */
    private static final Set<KeyPart.Kind> SECRET =
            Set.of(KeyPart.Kind.API_KEY, KeyPart.Kind.HEADER, KeyPart.Kind.RESOLVER);

    final int hash;
    private final LongAdder count = new LongAdder();
    private final AtomicReferenceArray<String> requestIds = new AtomicReferenceArray<>(FIRST_IDS + LAST_IDS);
    private final AtomicInteger idsSeen = new AtomicInteger();
    private volatile Verdict last;
    private volatile long lastMillis;
    private volatile boolean lifted;

    Listing(int hash, Verdict first, long nowMillis) {
        this.hash = hash;
        this.last = first;
        this.lastMillis = nowMillis;
    }

    boolean isFor(Denial other) {
        Denial own = denial();
        return own.policy().tally() == other.policy().tally()
                && own.policy().dryRun() == other.policy().dryRun()
                && own.who().equals(other.who());
    }

    /** In a flood, the threads only read what they share, but for once a millisecond. */
    void add(Verdict verdict, long nowMillis) {
        count.increment();
        if (nowMillis != lastMillis || lifted || !verdict.denial().limit().equals(denial().limit())) {
            last = verdict;
            lastMillis = nowMillis;
            lifted = false;
        }
    }

    void addRequestId(String id) {
        int seen = idsSeen.getAndIncrement() & Integer.MAX_VALUE;
        requestIds.lazySet(seen < FIRST_IDS ? seen : FIRST_IDS + seen % LAST_IDS, id);
    }

    Denial denial() {
        return last.denial();
    }

    long lastMillis() {
        return lastMillis;
    }

    /** Notes that what refused the client no longer does. */
    void lift() {
        lifted = true;
    }

    boolean isCurrent(long nowMillis) {
        return !lifted && (nowMillis - lastMillis < CURRENT_MILLIS || waitMillis(nowMillis) > 0);
    }

    boolean hasLapsed(long nowMillis) {
        return nowMillis - lastMillis >= KEPT_MILLIS && waitMillis(nowMillis) == 0;
    }

    /** The client's own buckets under the rule. What all visitors of a form share is not the client's. */
    List<Claim> claims() {
        Verdict verdict = last;
        Denial denial = verdict.denial();
        return Stream.concat(Stream.ofNullable(denial.claim()), verdict.claims.stream())
                .filter(claim -> claim.allowance().policy.equals(denial.policy())
                        && claim.who().equals(denial.who())
                        && (denial.policy().rule() != null || claim.allowance().role != Allowance.Role.SHARED))
                .distinct()
                .toList();
    }

    String id(KeyHash keys) {
        return HexFormat.of().toHexDigits(mark(keys));
    }

    private long mark(KeyHash keys) {
        Denial denial = denial();
        long rule = keys.add(
                KeyHash.EMPTY, denial.policy().bucketName(denial.policy().name()));
        return denial.who().addTo(rule, keys);
    }

    /** Whether those have its id, or the hash of its key, of a part of that, or of one of its request ids. */
    boolean hasAny(Set<Long> marks, KeyHash keys) {
        Key who = denial().who();
        Stream<String> ids = IntStream.range(0, requestIds.length())
                .mapToObj(requestIds::get)
                .filter(Objects::nonNull);
        return marks.contains(mark(keys))
                || Stream.concat(
                                parts(who).stream(),
                                Stream.concat(Stream.of(who.toString()), ids).map(Key.Word::new))
                        .anyMatch(key -> marks.contains(key.hashWith(keys)));
    }

    RefusedClient show(KeyHash keys, long nowMillis) {
        Denial denial = denial();
        long waitSeconds = Charge.seconds(TimeUnit.MILLISECONDS.toNanos(waitMillis(nowMillis)));
        Claim claim = denial.claim();
        return new RefusedClient(
                id(keys),
                denial.policy().name(),
                label(denial),
                denial.outcome(),
                denial.limit(),
                count.sum(),
                Instant.ofEpochMilli(lastMillis),
                Duration.ofSeconds(waitSeconds),
                waitSeconds > 0 && claim != null && claim.allowance().role == Allowance.Role.BAN,
                denial.policy().dryRun());
    }

    private long waitMillis(long nowMillis) {
        return lifted ? 0 : Math.max(lastMillis + TimeUnit.NANOSECONDS.toMillis(denial().waitNanos()) - nowMillis, 0);
    }

    /** Code may pass a key's parts in any order, so one part that may be secret masks all but the addresses. */
    private static String label(Denial denial) {
        RuleSettings rule = denial.policy().rule();
        boolean secret = rule != null && rule.key().stream().anyMatch(part -> SECRET.contains(part.kind()));
        String quoted = Text.quote(parts(denial.who()).stream()
                .map(part -> secret && part instanceof Key.Word word ? mask(word.text()) : part.toString())
                .collect(Collectors.joining(Key.SEPARATOR)));
        return quoted.substring(1, quoted.length() - 1);
    }

    /** Shows the last quarter, and four characters at most. */
    private static String mask(String secret) {
        int shown = Math.min(secret.codePointCount(0, secret.length()) / 4, 4);
        return "****" + secret.substring(secret.offsetByCodePoints(secret.length(), -shown));
    }

    private static List<Key> parts(Key who) {
        return who instanceof Key.Joined joined ? joined.parts() : List.of(who);
    }
}
