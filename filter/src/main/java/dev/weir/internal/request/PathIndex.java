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
        return collect(this, path, 0, List.of());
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

    /** Walks down in a loop, and recurses only where a literal and a wildcard both fit. */
    private static <T> List<T> collect(PathIndex<T> start, List<String> path, int from, List<T> before) {
        List<T> found = before;
        PathIndex<T> node = start;
        for (int depth = from; node != null; depth++) {
            found = join(found, node.fromHereOn);
            if (depth == path.size()) {
                return join(found, node.endingHere);
            }
            PathIndex<T> literal = node.byLiteral.get(path.get(depth));
            if (literal != null && node.anySegment != null) {
                found = collect(literal, path, depth + 1, found);
            }
            node = node.anySegment != null ? node.anySegment : literal;
        }
        return found;
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        if (second.isEmpty()) {
            return first;
        } else if (first.isEmpty()) {
            return second;
        }
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
