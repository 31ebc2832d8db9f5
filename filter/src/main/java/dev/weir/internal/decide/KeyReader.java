package dev.weir.internal.decide;

import static java.util.Objects.requireNonNull;

import dev.weir.Limit;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.request.Address;
import dev.weir.internal.request.Caller;
import dev.weir.internal.request.ClientAddresses;
import dev.weir.internal.text.ThrottledLog;
import dev.weir.spi.Resolver;
import java.lang.System.Logger.Level;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a rule's key from a request or from text. The result is an address, a text, or an {@link Identity}. */
final class KeyReader {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final String EVERYONE = "global";

    final boolean readsPrincipal;

    private final String rule;
    private final List<KeyPart> parts;
    private final KeyPart.Kind firstKind;
    private final @Nullable Resolver resolver;
    private final AtomicBoolean warnedOfNoPrincipal;
    private final ThrottledLog resolverFailures = new ThrottledLog();

    KeyReader(RuleSettings settings, @Nullable Resolver resolver) {
        this.rule = settings.name();
        this.parts = settings.key();
        this.firstKind = parts.get(0).kind();
        this.resolver = resolver;
        this.readsPrincipal = resolver != null || parts.contains(new KeyPart(KeyPart.Kind.PRINCIPAL, ""));
        // Only the filter can come before authentication, and it needs a path.
        this.warnedOfNoPrincipal = new AtomicBoolean(settings.paths().isEmpty());
    }

    boolean usesApiKey() {
        return resolver != null || parts.contains(new KeyPart(KeyPart.Kind.API_KEY, ""));
    }

    Object read(Caller caller) {
        if (parts.size() == 1) {
            return read(parts.get(0), caller);
        }
        List<Object> read = new ArrayList<>(parts.size());
        parts.forEach(part -> read.add(read(part, caller)));
        return new Identity(read);
    }

    /** Reads a key that code gave. A text too long to be a key is returned as it is. */
    Object parse(String key, ClientAddresses addresses) {
        if (parts.size() == 1) {
            return parse(firstKind, key, addresses);
        }
        String[] texts = split(key);
        return new Identity(IntStream.range(0, texts.length)
                .mapToObj(i -> parse(parts.get(i).kind(), texts[i], addresses))
                .toList());
    }

    /** Every way to read the key, since an address in it may be a part's text or stand for a part that was missing. */
    List<Object> readings(String key, ClientAddresses addresses) {
        String[] texts = split(key);
        List<List<Object>> readings = List.of(List.of());
        for (int i = 0; i < texts.length; i++) {
            String text = texts[i];
            List<Object> choices = Stream.of(parts.get(i).kind(), KeyPart.Kind.IP)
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
                .map(read -> read.size() == 1 ? read.get(0) : new Identity(read))
                .toList();
    }

    /** The limits of the client's plan, if a resolver knows the client and gives any. */
    List<Limit> plan(Object who) {
        if (resolver == null || !(who instanceof String identity)) {
            return List.of();
        }
        try {
            return List.copyOf(resolver.limits(identity));
        } catch (RuntimeException e) {
            resolverFailures.warn("The resolver of the rule " + rule + " failed, so the rule's own limits apply.", e);
            return List.of();
        }
    }

    private String[] split(String key) {
        return key.split(Pattern.quote(Identity.SEPARATOR), parts.size());
    }

    private static Object parse(KeyPart.Kind kind, String text, ClientAddresses addresses) {
        if (kind == KeyPart.Kind.GLOBAL) {
            return EVERYONE;
        }
        Address address = kind == KeyPart.Kind.IP ? Address.parse(text) : null;
        return address == null ? text : addresses.counted(address);
    }

    private Object read(KeyPart part, Caller caller) {
        Optional<String> text = switch (part.kind()) {
            case IP -> Optional.empty();
            case GLOBAL -> Optional.of(EVERYONE);
            case PRINCIPAL -> principal(caller);
            case API_KEY -> caller.apiKey();
            case HEADER -> caller.header(part.name()).map(String::strip);
            case PATH -> caller.pathParameter(part.name());
            case CLAIM -> Optional.empty();
            case RESOLVER -> resolve(caller);
        };
        return text.isPresent() && !text.get().isEmpty() ? text.get() : caller.countedAddress();
    }

    private Optional<String> principal(Caller caller) {
        Optional<String> name = caller.principal().map(Principal::getName);
        if (name.isEmpty() && !warnedOfNoPrincipal.get() && !warnedOfNoPrincipal.getAndSet(true)) {
            LOG.log(
                    Level.WARNING,
                    "The rule " + rule + " counts by principal, but a request had none and was counted by address. If"
                            + " authentication comes later, declare RateLimitFilter after it, or use @RateLimited.");
        }
        return name;
    }

    private Optional<String> resolve(Caller caller) {
        try {
            return requireNonNull(requireNonNull(resolver).identify(caller), "identify returned null");
        } catch (RuntimeException e) {
            resolverFailures.warn(
                    "The resolver of the rule " + rule + " failed, so clients are counted by address.", e);
            return Optional.empty();
        }
    }
}
