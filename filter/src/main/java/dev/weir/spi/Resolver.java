package dev.weir.spi;

import dev.weir.Limit;
import java.util.List;
import java.util.Optional;

/**
 * Says who a client is, and what its plan allows. It is called for every request under its rules, so it should answer
 * from memory. If it throws or stalls, a client that has run out stays blocked, and any other is counted by address.
 */
public interface Resolver {
    /** The {@code NAME} in {@code key = resolver:NAME}. */
    String name();

    /** Returns the client's identity, or empty for an unknown client, which is then counted by address. */
    Optional<String> identify(ClientRequest request);

    /** Returns that client's limits under every rule that names this resolver, or none to use each rule's own. */
    default List<Limit> limits(String identity) {
        return List.of();
    }

    /** Returns that client's limits under one rule, or none to use the rule's own. By default the same for every rule. */
    default List<Limit> limits(String rule, String identity) {
        return limits(identity);
    }
}
