package dev.weir.internal.config;

import dev.weir.internal.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What responses carry.
 *
 * @param corsOrigins who may read a refusal: {@code *} alone for anyone, or null to leave CORS to the application
 */
public record ResponseSettings(
        List<Dialect> dialects,
        @Nullable String partitionSecret,
        @Nullable Set<String> corsOrigins,
        Body body,
        @Nullable String requestIdHeader) {
    /** What a refusal has for a client that asks for nothing in particular. */
    public enum Body {
        JSON,
        PROBLEM
    }

    private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://([\\w.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?");

    static ResponseSettings read(Values values) {
        return new ResponseSettings(
                values.get("headers", "draft-11", ResponseSettings::dialects),
                values.optional("partition-secret", ResponseSettings::secret),
                values.unlessOff("cors.origins", "*", ResponseSettings::origins),
                values.get("refusal-body", "json", text -> Values.word(text, Body.class)),
                values.optional("request-id-header", Values::headerName));
    }

    private static List<Dialect> dialects(String text) {
        List<Dialect> dialects = Text.items(text).stream()
                .map(item -> Values.word(item, Dialect.class))
                .distinct()
                .toList();
        List<String> fields = dialects.stream()
                .flatMap(dialect -> dialect.fieldNames().stream())
                .toList();
        if (Set.copyOf(fields).size() < fields.size()) {
            throw new IllegalArgumentException("the drafts all write RateLimit-Policy; choose one, with or without"
                    + " x-ratelimit, such as: draft-11, x-ratelimit");
        }
        if (dialects.size() > 1 && dialects.contains(Dialect.NONE)) {
            throw new IllegalArgumentException("none cannot be combined with a dialect");
        }
        return dialects;
    }

    private static String secret(String text) {
        if (text.length() < 16) {
            throw new IllegalArgumentException("expected at least 16 random characters");
        }
        return text;
    }

    private static Set<String> origins(String text) {
        return text.equals("*")
                ? Set.of("*")
                : Text.items(text).stream().map(ResponseSettings::origin).collect(Collectors.toUnmodifiableSet());
    }

    /** As a browser sends it: lower case, with no last slash and no default port. */
    private static String origin(String text) {
        String origin = text.toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(https://.*):443$", "$1")
                .replaceFirst("^(http://.*):80$", "$1");
        if (!ORIGIN.matcher(origin).matches()) {
            throw new IllegalArgumentException(Text.quote(text)
                    + " is not an origin; expected * alone, off, or origins such as https://example.com");
        }
        return origin;
    }
}
