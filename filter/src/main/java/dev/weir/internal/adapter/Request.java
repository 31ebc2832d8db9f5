package dev.weir.internal.adapter;

import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an adapter tells of a request. Nothing here touches the body. */
public interface Request {
    String method();

    /** Without the port. */
    String host();

    /** Decoded, below the context path. */
    String path();

    /** As it was sent. */
    @Nullable
    String query();

    /** The first line. */
    @Nullable
    String header(String name);

    /** All lines, in order. */
    List<String> headers(String name);

    /** The peer as the server gives it, or null if it gives none. */
    @Nullable
    String peer();

    /** The other end of the connection, also where the server has put a forwarded address in the peer's place. */
    default @Nullable String socketPeer() {
        return peer();
    }

    @Nullable
    Principal principal();

    /** A claim of the JWT that the server has verified, as text. */
    default @Nullable String claim(String name) {
        return null;
    }

    /** Whether the protocol allows a body that no header announces, as HTTP/2 does. */
    boolean mayHaveUnannouncedBody();
}
