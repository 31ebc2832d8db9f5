package dev.weir.spi;

import java.util.Optional;

/** Replaces the body of refusals. The status and the headers stay. If a method throws, the standard body is sent. */
public interface RefusalRenderer {
    /** Returns the HTML for a browser navigation, or empty for the standard page. Escape what you take from the client. */
    default Optional<String> page(Refusal refusal, ClientRequest request) {
        return Optional.empty();
    }

    /** Returns the JSON for any other request, or empty for the standard body. */
    default Optional<String> json(Refusal refusal, ClientRequest request) {
        return Optional.empty();
    }
}
