package dev.weir.spi;

import java.security.Principal;
import java.util.Optional;

/** What may be read of a request before it is counted, which excludes its body. Valid only during the call. */
public interface ClientRequest {
    /** The name of the rule that asks. */
    default String rule() {
        return "";
    }

    /** The HTTP method. */
    String method();

    /** The host, in lower case and without the port. */
    String host();

    /** The decoded path below the context path. */
    String path();

    /** The first value of a parameter in the URL's query. */
    Optional<String> queryParameter(String name);

    /** A parameter of the rule's path, or of the resource's. */
    Optional<String> pathParameter(String name);

    /** The first line of a header. */
    Optional<String> header(String name);

    /** The client's address behind any trusted proxies; for IPv6, its network. */
    String address();

    /** The authenticated user. */
    Optional<Principal> principal();

    /** A claim of the JWT that the server has verified. */
    default Optional<String> claim(String name) {
        return Optional.empty();
    }

    /** The key from {@code Authorization: Bearer} or {@code X-API-Key}. If they differ, each is resolved and charged. */
    Optional<String> apiKey();
}
