package dev.weir.internal.request;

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

    /** The socket's peer, if the server tells. */
    @Nullable
    String peer();

    @Nullable
    Principal principal();

    /** Whether the protocol allows a body that no header announces, as HTTP/2 does. */
    boolean mayHaveUnannouncedBody();
}
