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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path with literal segments, {@code {name}} or {@code *} for any one segment, and a last {@code *} for any rest.
 *
 * @param names the parameters among the segments, worked out once so that a request need not
 */
public record PathPattern(List<String> segments, List<Name> names) {
    private static final Pattern PARAMETER = Pattern.compile("\\{[\\w-]+}");

    /** Rules out what no routed path has, and other frameworks' wildcards, which would silently match nothing. */
    private static final Pattern LITERAL = Pattern.compile("(?!:|\\.\\.?$)[^*{}?#;\"]+");

    /** Signs of a regular expression, a route or a remark. A path that really has one spells it with percent signs. */
    private static final Pattern FOREIGN = Pattern.compile("[|<>^\\\\\\[\\] ]|[$+]\\)?(?:/|$)");

    private static final Set<String> WELCOME_FILES = Set.of("index.html", "index.htm", "index.jsp", "index.xhtml");

    /** A parameter's name, and the index of its segment. */
    record Name(String text, int index) {}

    private PathPattern(List<String> segments) {
        this(
                segments,
                IntStream.range(0, segments.size())
                        .filter(i -> segments.get(i).startsWith("{"))
                        .mapToObj(i -> new Name(segments.get(i).replaceAll("[{}]", ""), i))
                        .toList());
    }

    public static PathPattern parse(String text) {
        PathPattern pattern = read(text.replaceFirst("/\\*\\*/?$", "/*"));
        if (pattern != null) {
            return pattern;
        }
        List<String> meant = Text.items(text.replace('|', ',')).stream()
                .map(PathPattern::respell)
                .toList();
        boolean understood = !meant.isEmpty() && meant.stream().allMatch(path -> read(path) != null);
        throw new IllegalArgumentException(Text.quote(text) + " is not a path; "
                + (understood ? "did you mean " + Text.quote(String.join(", ", meant)) + "? " : "")
                + "A path is below the context path, starts with / and is no regular expression. In it, * and each"
                + " {name} stand for a whole segment, as in /orders/{id} or /api/*. Write a space or a sign that is"
                + " part of the path as in a URL, such as %20");
    }

    private static @Nullable PathPattern read(String text) {
        List<String> segments = split(text).stream().map(PathPattern::decode).toList();
        Set<String> parameters = new HashSet<>();
        boolean valid = text.startsWith("/") && !FOREIGN.matcher(text).find();
        for (String segment : segments) {
            valid &= PARAMETER.matcher(segment).matches()
                    ? parameters.add(segment)
                    : segment.equals("*") || LITERAL.matcher(segment).matches();
        }
        return valid ? new PathPattern(segments) : null;
    }

    /** Turns what other frameworks and regular expressions write into our spelling. */
    private static String respell(String text) {
        return text.replaceAll("^\\^|\\$$", "")
                .replaceAll("/(?:<(?:\\w+:)?(\\w+)>|\\[(\\w+)]|:(\\w+))", "/{$1$2$3}")
                .replaceFirst("/\\(?\\.[+*]\\)?$", "/*");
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

    /** This path without that many of its first segments. */
    public PathPattern below(int leading) {
        return new PathPattern(List.copyOf(segments.subList(leading, segments.size())));
    }

    /** Whether servers answer a request for a directory with its file of that name, as they come. */
    public static boolean isWelcomeFile(String segment) {
        return WELCOME_FILES.contains(segment);
    }

    /** This path, and if it names a welcome file also that file's directory, unless that would read as any rest. */
    public List<PathPattern> withDirectory() {
        int last = segments.size() - 1;
        return last >= 0
                        && isWelcomeFile(segments.get(last))
                        && (last == 0 || !segments.get(last - 1).equals("*"))
                ? List.of(this, new PathPattern(List.copyOf(segments.subList(0, last))))
                : List.of(this);
    }

    public boolean has(String parameter) {
        return segments.contains("{" + parameter + "}");
    }

    public boolean isOpenEnded() {
        return !segments.isEmpty() && segments.get(segments.size() - 1).equals("*");
    }

    /** The parameters' values in a path that matches. */
    public Map<String, String> parameters(List<String> path) {
        if (names.isEmpty()) {
            return Map.of();
        } else if (names.size() == 1) {
            return Map.of(names.get(0).text, path.get(names.get(0).index));
        }
        Map<String, String> parameters = new HashMap<>();
        names.forEach(name -> parameters.put(name.text, path.get(name.index)));
        return parameters;
    }

    @Override
    public String toString() {
        return "/" + String.join("/", segments);
    }
}
