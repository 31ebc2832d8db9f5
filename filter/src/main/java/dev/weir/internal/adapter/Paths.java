package dev.weir.internal.adapter;

import dev.weir.internal.request.PathPattern;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Turns a request's path into the readings that {@link Visit#decide} takes. */
public final class Paths {

    private Paths() {}

    /** The segments that are not empty. */
    public static List<String> split(String decoded) {
        return PathPattern.split(decoded);
    }

    /**
     * Each path by which the request may reach a handler, the routed one first.
     *
     * <p>A server routes by the decoded and normalized path, to which Tomcat has added the welcome file. Jakarta REST
     * then matches the raw one, in which an escaped slash is data and a dot segment can be a parameter. The usual welcome
     * files also stand for their directory, and a name that ends in {@code .json} or {@code .xml} for the bare name.
     *
     * @param routed decoded, below the context path
     * @param raw as it was sent, with the context path
     */
    public static List<List<String>> readings(String routed, String raw, String contextPath) {
        List<String> segments = split(routed);
        boolean asRouted = raw.indexOf('%') < 0 && raw.indexOf(';') < 0 && raw.endsWith(routed);
        if (asRouted && (raw.indexOf('.') < 0 || (!raw.contains("/.") && !hasAlias(segments)))) {
            return List.of(segments);
        }
        List<String> asSent = split(raw).stream()
                .map(segment -> PathPattern.decode(segment.split(";", 2)[0]))
                .filter(segment -> !segment.isEmpty())
                .toList();
        int context = split(contextPath).size();
        Set<List<String>> readings = new LinkedHashSet<>();
        for (List<String> reading : List.of(segments, below(context, asSent), below(context, withoutDots(asSent)))) {
            readings.add(reading);
            if (hasAlias(reading)) {
                readings.add(
                        PathPattern.isWelcomeFile(last(reading))
                                ? reading.subList(0, reading.size() - 1)
                                : withoutSuffix(reading));
            }
        }
        return List.copyOf(readings);
    }

    /** The path without the last suffix of its last segment; the same list if that has none. */
    public static List<String> withoutSuffix(List<String> path) {
        int dot = last(path).lastIndexOf('.');
        if (dot <= 0) {
            return path;
        }
        List<String> bare = new ArrayList<>(path);
        bare.set(path.size() - 1, last(path).substring(0, dot));
        return bare;
    }

    private static boolean hasAlias(List<String> path) {
        String name = last(path);
        return name.endsWith(".json") || name.endsWith(".xml") || PathPattern.isWelcomeFile(name);
    }

    private static String last(List<String> path) {
        return path.isEmpty() ? "" : path.get(path.size() - 1);
    }

    private static List<String> below(int depth, List<String> path) {
        return path.subList(Math.min(depth, path.size()), path.size());
    }

    private static List<String> withoutDots(List<String> path) {
        List<String> normal = new ArrayList<>();
        for (String segment : path) {
            if (segment.equals("..") && !normal.isEmpty()) {
                normal.remove(normal.size() - 1);
            } else if (!segment.equals(".") && !segment.equals("..")) {
                normal.add(segment);
            }
        }
        return normal;
    }
}
