package dev.weir.internal.decide;

import static java.util.Objects.requireNonNullElse;

import dev.weir.Limit;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.request.Address;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.work.Bulkhead;
import dev.weir.spi.Resolver;
import java.security.Principal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a rule's resolver who a client is and what its plan allows. It remembers those that have run out, so that they
 * stay blocked while the resolver fails.
 */
final class Customers {
    private static final int MAX_REMEMBERED = 16_384;

    /** @param plan empty for the rule's own limits */
    record Customer(Key who, List<Limit> plan) {}

    private final String rule;
    private final Bulkhead<Resolver> resolver;
    private final KeyHash hash;

    /** By the hash of what they showed, and by that of their identity. The least recently refused come first. */
    private final Map<Long, Customer> spent = new LinkedHashMap<>();

    Customers(String rule, Bulkhead<Resolver> resolver, KeyHash hash) {
        this.rule = rule;
        this.resolver = resolver;
        this.hash = hash;
    }

    Customer of(Caller caller, Bill bill) {
        Optional<String> identity = resolver.call(them -> them.identify(caller));
        Customer known = identity == null ? recall(credential(caller)) : null;
        if (identity == null || identity.isEmpty() || identity.get().isBlank()) {
            return known != null ? known : new Customer(caller.ip(), List.of());
        }
        Customer customer = of(new Key.Word(identity.get().strip()), bill);
        bill.whenSpent(() -> remember(credential(caller), customer));
        return customer;
    }

    Customer of(Key who, Bill bill) {
        if (!(who instanceof Key.Word identity) || who.isTooLong()) {
            return new Customer(who, List.of());
        }
        List<Limit> plan = resolver.call(them -> List.copyOf(them.limits(rule, identity.text())));
        if (plan == null) {
            return requireNonNullElse(recall(who.hashWith(hash)), new Customer(who, List.of()));
        }
        Customer customer = new Customer(who, plan);
        bill.whenSpent(() -> remember(who.hashWith(hash), customer));
        return customer;
    }

    /** The identity of whoever would send that API key and nothing else. */
    Optional<Key> withApiKey(String key) {
        Caller bare = new Caller(new KeyOnly(key), Address.parse("0.0.0.0"), rule, Map.of(), key);
        return requireNonNullElse(resolver.call(them -> them.identify(bare)), Optional.<String>empty())
                .filter(identity -> !identity.isBlank())
                .map(identity -> new Key.Word(identity.strip()));
    }

    private long credential(Caller caller) {
        String shown = caller.apiKey()
                .or(() -> caller.principal().map(Principal::getName))
                .orElseGet(() -> String.valueOf(caller.client()));
        return hash.add(hash.add(KeyHash.EMPTY, "credential"), shown);
    }

    private synchronized @Nullable Customer recall(long key) {
        return spent.get(key);
    }

    private synchronized void remember(long key, Customer customer) {
        if (spent.remove(key) == null && spent.size() == MAX_REMEMBERED) {
            spent.remove(spent.keySet().iterator().next());
        }
        spent.put(key, customer);
    }

    private record KeyOnly(String key) implements Request {
        @Override
        public String method() {
            return "GET";
        }

        @Override
        public String host() {
            return "";
        }

        @Override
        public String path() {
            return "/";
        }

        @Override
        public @Nullable String query() {
            return null;
        }

        @Override
        public @Nullable String header(String name) {
            return name.equalsIgnoreCase("X-API-Key")
                    ? key
                    : name.equalsIgnoreCase("Authorization") ? "Bearer " + key : null;
        }

        @Override
        public List<String> headers(String name) {
            return Stream.ofNullable(header(name)).toList();
        }

        @Override
        public @Nullable String peer() {
            return null;
        }

        @Override
        public @Nullable Principal principal() {
            return null;
        }

        @Override
        public boolean mayHaveUnannouncedBody() {
            return false;
        }
    }
}
