package dev.weir.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.text.Text;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A path with literal segments, {@code {name}} or {@code *} for any one segment, and a last {@code *} for any rest. */
public record PathPattern(List<String> segments) {
    private static final Pattern PARAMETER = Pattern.compile("\\{[\\w-]+}");

    /** Rules out what no routed path has, and other frameworks' wildcards, which would silently match nothing. */
    private static final Pattern LITERAL = Pattern.compile("(?!:|\\.\\.?$)[^*{}?#;\"]+");

    public static PathPattern parse(String text) {
        List<String> segments = split(text).stream().map(PathPattern::decode).toList();
        Set<String> parameters = new HashSet<>();
        boolean valid = text.startsWith("/");
        for (String segment : segments) {
            valid &= PARAMETER.matcher(segment).matches()
                    ? parameters.add(segment)
                    : segment.equals("*") || LITERAL.matcher(segment).matches();
        }
        if (!valid) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a path; expected one below the context path"
                    + " that starts with /, in which * and each {name} stand for a whole segment, such as"
                    + " /orders/{id} or /api/*");
        }
        return new PathPattern(segments);
    }

    /** The segments that are not empty. */
    public static List<String> split(String path) {
        List<String> segments = new ArrayList<>(4);
        for (int start = 0; start < path.length(); ) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            if (end > start) {
                segments.add(path.substring(start, end));
            }
            start = end + 1;
        }
        return segments;
    }

    /** Undoes percent-encoding; a segment that is not validly encoded stays as it is. */
    public static String decode(String segment) {
        if (segment.indexOf('%') < 0) {
            return segment;
        }
        try {
            return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return segment;
        }
    }

    public PathPattern then(String segment) {
        return new PathPattern(
                Stream.concat(segments.stream(), Stream.of(segment)).toList());
    }

    public boolean has(String parameter) {
        return segments.contains("{" + parameter + "}");
    }

    public boolean isOpenEnded() {
        return !segments.isEmpty() && segments.get(segments.size() - 1).equals("*");
    }

    /** The parameters' values in a path that matches. */
    public Map<String, String> parameters(List<String> path) {
        Map<String, String> parameters = Map.of();
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            if (segment.charAt(0) == '{') {
                String name = segment.substring(1, segment.length() - 1);
                if (parameters.isEmpty()) {
                    parameters = Map.of(name, path.get(i));
                } else {
                    parameters = new HashMap<>(parameters);
                    parameters.put(name, path.get(i));
                }
            }
        }
        return parameters;
    }

    @Override
    public String toString() {
        return "/" + String.join("/", segments);
    }
}
