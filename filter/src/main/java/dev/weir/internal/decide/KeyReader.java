package dev.weir.internal.decide;

import dev.weir.internal.adapter.Request;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.request.Address;
import dev.weir.internal.request.ClientAddresses;
import dev.weir.internal.text.FormIds;
import java.lang.System.Logger.Level;
import java.security.Principal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a rule's key from a request or from text. */
final class KeyReader {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final Key EVERYONE = new Key.Word("global");
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** After how many requests a part that none of them had is reported. */
    private static final int PATIENCE = 20;

    private final String rule;
    private final KeyPart[] parts;

    /** For each part, how many more requests may lack it; negative once there is nothing to report. */
    private final AtomicIntegerArray patience;

    KeyReader(RuleSettings settings) {
        this.rule = settings.name();
        this.parts = settings.key().toArray(KeyPart[]::new);
        // Only a filter can come before authentication, and it needs a path.
        this.patience = new AtomicIntegerArray(Arrays.stream(parts)
                .mapToInt(part -> switch (part.kind()) {
                    case PRINCIPAL -> settings.paths().isEmpty() ? -1 : 1;
                    case HEADER, CLAIM -> PATIENCE;
                    default -> -1;
                })
                .toArray());
    }

    boolean has(KeyPart.Kind kind) {
        return Arrays.stream(parts).anyMatch(part -> part.kind() == kind);
    }

    Key read(Caller caller) {
        if (parts.length == 1) {
            return read(0, caller);
        }
        Key[] read = new Key[parts.length];
        Arrays.setAll(read, i -> read(i, caller));
        return new Key.Joined(List.of(read));
    }

    /** Reads a key that code gave. */
    Key parse(String key, ClientAddresses addresses) {
        if (parts.length == 1) {
            return parse(parts[0].kind(), key, addresses);
        }
        String[] texts = split(key);
        return new Key.Joined(IntStream.range(0, texts.length)
                .mapToObj(i -> parse(parts[i].kind(), texts[i], addresses))
                .toList());
    }

    /** Every way to read the key, since an address in it may be a part's text or stand for a part that was missing. */
    List<Key> readings(String key, ClientAddresses addresses) {
        String[] texts = split(key);
        List<List<Key>> readings = List.of(List.of());
        for (int i = 0; i < texts.length; i++) {
            String text = texts[i];
            List<Key> choices = Stream.of(parts[i].kind(), KeyPart.Kind.IP)
                    .filter(kind -> kind == KeyPart.Kind.GLOBAL || !text.isBlank() || !has(KeyPart.Kind.GLOBAL))
                    .map(kind -> parse(kind, text, addresses))
                    .distinct()
                    .toList();
            readings = readings.stream()
                    .flatMap(start -> choices.stream()
                            .map(choice -> Stream.concat(start.stream(), Stream.of(choice))
                                    .toList()))
                    .toList();
        }
        return readings.stream()
                .map(read -> read.size() == 1 ? read.get(0) : new Key.Joined(read))
                .toList();
    }

    private String[] split(String key) {
        return key.split(Pattern.quote(Key.SEPARATOR), parts.length);
    }

    private Key parse(KeyPart.Kind kind, String typed, ClientAddresses addresses) {
        if (kind == KeyPart.Kind.GLOBAL) {
            return EVERYONE;
        }
        String text = typed.strip();
        if (text.isEmpty()) {
            throw new IllegalArgumentException("The key for the rule " + rule + " is empty, which would make all such"
                    + " callers one client. Pass the client's address where there is no other key.");
        }
        Address address = kind == KeyPart.Kind.IP ? Address.parse(text) : null;
        return address != null
                ? new Key.Ip(addresses.counted(address))
                : new Key.Word(kind == KeyPart.Kind.PATH ? byValue(text) : text);
    }

    private Key read(int index, Caller caller) {
        KeyPart part = parts[index];
        Request request = caller.request();
        if (part.kind() == KeyPart.Kind.GLOBAL) {
            return EVERYONE;
        }
        String text = switch (part.kind()) {
            case IP, GLOBAL, RESOLVER -> null;
            case PRINCIPAL -> caller.principal().map(Principal::getName).orElse(null);
            case API_KEY -> caller.chosenApiKey();
            case HEADER -> request.header(part.name());
            case CLAIM -> request.claim(part.name());
            case PATH ->
                caller.pathParameter(part.name()).map(KeyReader::byValue).orElse(null);
        };
        boolean present = text != null && !text.isBlank();
        if (patience.get(index) >= 0) {
            watch(index, present);
        }
        return present && text != null ? new Key.Word(text.strip()) : caller.ip();
    }

    /** An application reads an integer or a UUID by its value. Letter case may matter in any other id. */
    private static String byValue(String typed) {
        String id = typed.strip();
        boolean number =
                id.length() <= Key.MAX_LENGTH && id.chars().allMatch(c -> c == '+' || c == '-' || Character.isDigit(c));
        return number || (id.length() == 36 && UUID_FORM.matcher(id).matches()) ? FormIds.canonical(id) : id;
    }

    private void watch(int index, boolean present) {
        KeyPart part = parts[index];
        if (present && part.kind() != KeyPart.Kind.PRINCIPAL) {
            patience.set(index, -1);
        } else if (!present && patience.decrementAndGet(index) == 0) {
            String what = (part.kind().name().toLowerCase(Locale.ROOT) + " " + part.name()).strip();
            LOG.log(
                    Level.WARNING,
                    "The rule " + rule + " counts by " + what
                            + ", but requests come without one and are counted by address."
                            + (part.kind() == KeyPart.Kind.HEADER
                                    ? ""
                                    : " If a filter of yours authenticates, declare RateLimitFilter after it, or use @RateLimited."));
        }
    }
}
