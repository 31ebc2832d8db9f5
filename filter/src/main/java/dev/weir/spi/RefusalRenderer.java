package dev.weir.spi;

import java.util.Optional;

/** Replaces the body of refusals. The status and the other headers stay. If a method throws, the standard body is sent. */
public interface RefusalRenderer {
    /** Returns the HTML for a browser navigation, or empty for the standard page. Escape what you take from the client. */
    default Optional<String> page(Refusal refusal, ClientRequest request) {
        return Optional.empty();
    }

    /** Returns the JSON for any other request, or empty for the standard body. */
    default Optional<String> json(Refusal refusal, ClientRequest request) {
        return Optional.empty();
    }

    /** Returns the media type of what {@link #json} returned, which is sent as UTF-8; or empty for JSON. */
    default Optional<String> contentType(Refusal refusal, ClientRequest request) {
        return Optional.empty();
    }
}
