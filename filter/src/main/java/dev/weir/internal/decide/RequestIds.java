package dev.weir.internal.decide;

import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Ids of refusals: {@code req_} and a ULID in lower case. They tie a response to a log line, and are no secret. */
final class RequestIds {
    private static final String CROCKFORD = "0123456789abcdefghjkmnpqrstvwxyz";

    /** What tracing systems write, and what is plain text in a header, a page, JSON and a log. */
    private static final Pattern INCOMING = Pattern.compile("[\\w.:=/+-]{1,128}");

    private RequestIds() {}

    static boolean isWellFormed(String incoming) {
        return INCOMING.matcher(incoming).matches();
    }

    static String next(long epochMillis) {
        StringBuilder id = new StringBuilder(30).append("req_");
        append(id, epochMillis & 0xFFFF_FFFF_FFFFL, 10);
        append(id, ThreadLocalRandom.current().nextLong(), 8);
        append(id, ThreadLocalRandom.current().nextLong(), 8);
        return id.toString();
    }

    private static void append(StringBuilder id, long bits, int digits) {
        for (int i = digits - 1; i >= 0; i--) {
            id.append(CROCKFORD.charAt((int) (bits >>> (5 * i)) & 31));
        }
    }
}
