package dev.weir.internal.request;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the values of all patterns that a path matches, in time that does not grow with the number of patterns. */
public final class PathIndex<T> {
    private final Map<String, PathIndex<T>> byLiteral = new HashMap<>();
    private final List<T> endingHere = new ArrayList<>();
    private final List<T> fromHereOn = new ArrayList<>();
    private @Nullable PathIndex<T> anySegment;

    public void add(PathPattern pattern, T value) {
        PathIndex<T> node = this;
        List<String> segments = pattern.segments();
        for (String segment : segments.subList(0, segments.size() - (pattern.isOpenEnded() ? 1 : 0))) {
            node = node.child(segment);
        }
        (pattern.isOpenEnded() ? node.fromHereOn : node.endingHere).add(value);
    }

    public List<T> find(List<String> path) {
        return collect(path, 0, List.of());
    }

    private PathIndex<T> child(String segment) {
        if (!segment.equals("*") && segment.charAt(0) != '{') {
            return byLiteral.computeIfAbsent(segment, unused -> new PathIndex<>());
        }
        if (anySegment == null) {
            anySegment = new PathIndex<>();
        }
        return anySegment;
    }

    private List<T> collect(List<String> path, int depth, List<T> before) {
        List<T> found = join(before, fromHereOn);
        if (depth == path.size()) {
            return join(found, endingHere);
        }
        PathIndex<T> literal = byLiteral.get(path.get(depth));
        if (literal != null) {
            found = literal.collect(path, depth + 1, found);
        }
        return anySegment == null ? found : anySegment.collect(path, depth + 1, found);
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
