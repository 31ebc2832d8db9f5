package dev.weir.internal.adapter;

import org.jspecify.annotations.Nullable;

/**
 * How a request ended: the evidence on which {@code count = failures} decides.
 *
 * @param status as the client gets it; 500 after an exception or a time-out that came before any status was sent
 * @param threw whether an exception or a time-out ended it
 * @param challenges whether the response has {@code WWW-Authenticate}
 * @param signedIn whether it ended with an authenticated user that it did not begin with
 */
public record Ending(int status, @Nullable String contentType, boolean threw, boolean challenges, boolean signedIn) {}
