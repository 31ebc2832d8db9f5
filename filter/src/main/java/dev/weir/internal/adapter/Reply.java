package dev.weir.internal.adapter;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A whole refusal, for an adapter to send as it is. The headers include {@code Content-Type}. */
@SuppressWarnings("ArrayRecordComponent") // Made for one response, and never compared.
public record Reply(int status, List<Header> headers, byte[] body) {
    private static final Set<String> OF_ANOTHER_RESPONSE = Set.of(
            "content-type",
            "content-length",
            "content-encoding",
            "content-disposition",
            "content-language",
            "content-location",
            "content-range",
            "etag",
            "last-modified",
            "expires",
            "age",
            "surrogate-control",
            "edge-control",
            "x-accel-expires");

    /** Whether a header that the response already has must go: it describes another body, or invites caching. */
    public static boolean drops(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return OF_ANOTHER_RESPONSE.contains(lowerCase) || lowerCase.endsWith("-cache-control");
    }
}
