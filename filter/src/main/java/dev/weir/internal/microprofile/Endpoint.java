package dev.weir.internal.microprofile;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An operation, such that Jakarta REST's spelling of it equals OpenAPI's.
 *
 * @param path a template below the context path. Its spare slashes and its parameters' patterns are dropped.
 */
public record Endpoint(String method, String path) {
    /** A parameter's pattern may hold one more level of braces. */
    private static final Pattern PARAMETER = Pattern.compile("\\{\\s*([\\w.-]+)(?:[^{}]|\\{[^{}]*})*}");

    public Endpoint {
        path = Arrays.stream(PARAMETER.matcher(path).replaceAll("{$1}").split("/"))
                .filter(segment -> !segment.isEmpty())
                .collect(Collectors.joining("/", "/", ""));
    }
}
