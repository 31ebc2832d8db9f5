package dev.weir.internal.adapter;

import dev.weir.internal.request.PathPattern;
import java.util.List;

/** Turns a request's path into the readings that {@link Visit#decide} takes. */
public final class Paths {
    private Paths() {}

    /** The segments that are not empty. */
    public static List<String> split(String decoded) {
        return PathPattern.split(decoded);
    }

    /**
     * A server routes by the decoded and normalized path. Jakarta REST then matches the raw one, in which an escaped
     * slash is data and a dot segment can be a parameter, so where the two may differ both count.
     *
     * @param routed decoded, below the context path
     * @param raw as it was sent, with the context path
     */
    public static List<List<String>> readings(String routed, String raw, String contextPath) {
        List<String> segments = split(routed);
        if (raw.indexOf('%') < 0 && raw.indexOf(';') < 0 && !raw.contains("/.")) {
            return List.of(segments);
        }
        List<String> asSent = split(raw).stream()
                .map(segment -> PathPattern.decode(segment.split(";", 2)[0]))
                .filter(segment -> !segment.isEmpty())
                .skip(split(contextPath).size())
                .toList();
        return asSent.equals(segments) ? List.of(segments) : List.of(segments, asSent);
    }
}
