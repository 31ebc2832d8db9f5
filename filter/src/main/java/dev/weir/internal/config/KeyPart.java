package dev.weir.internal.config;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One part of what a rule counts by.
 *
 * @param name the header's, the path parameter's, the claim's or the resolver's; otherwise empty
 */
public record KeyPart(Kind kind, String name) {
    public enum Kind {
        IP,
        PRINCIPAL,
        API_KEY,
        GLOBAL,
        HEADER,
        PATH,
        CLAIM,
        RESOLVER
    }

    private static final Pattern FORM = Pattern.compile(
            "(ip|principal|api-key|global)|(header|path|resolver) ?: ?([\\w.-]+)|claim ?: ?([\\w.:/-]+)",
            Pattern.CASE_INSENSITIVE);

    static List<KeyPart> parseAll(String text) {
        List<KeyPart> parts =
                Arrays.stream(text.split("\\+", -1)).map(KeyPart::parse).toList();
        if (parts.size() > 1 && parts.stream().anyMatch(part -> part.kind == Kind.RESOLVER)) {
            throw new IllegalArgumentException("a resolver gives the whole key, so it cannot be joined with +");
        }
        return parts;
    }

    private static KeyPart parse(String text) {
        Matcher matcher = FORM.matcher(text.strip());
        if (!matcher.matches()) {
            throw new IllegalArgumentException(
                    "expected ip, principal, api-key, header:NAME, path:PARAM, claim:NAME or global,"
                            + " joined with + if need be; or resolver:NAME");
        }
        if (matcher.group(4) != null) {
            return new KeyPart(Kind.CLAIM, matcher.group(4));
        }
        if (matcher.group(1) != null) {
            return new KeyPart(Values.word(matcher.group(1), Kind.class), "");
        }
        Kind kind = Values.word(matcher.group(2), Kind.class);
        return new KeyPart(kind, kind == Kind.HEADER ? Values.headerName(matcher.group(3)) : matcher.group(3));
    }
}
