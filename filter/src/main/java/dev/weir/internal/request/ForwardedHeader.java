package dev.weir.internal.request;

import dev.weir.internal.adapter.Request;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The header in which proxies list who they heard from: RFC 7239's {@code Forwarded}, or a plain list of addresses. */
final class ForwardedHeader {
    private final String name;
    private final boolean rfc7239;
    private final String[] signsOfAProxy;

    ForwardedHeader(String name) {
        this.name = name;
        this.rfc7239 = name.equalsIgnoreCase("Forwarded");
        Stream<String> usual = Stream.of("X-Forwarded-For", "Forwarded", "X-Real-IP");
        this.signsOfAProxy = Stream.concat(Stream.of(name), usual.filter(other -> !other.equalsIgnoreCase(name)))
                .toArray(String[]::new);
    }

    String name() {
        return name;
    }

    /** Whether the request has this header, or another of those that proxies usually add. */
    boolean isForwarded(Request request) {
        for (String sign : signsOfAProxy) {
            if (request.header(sign) != null) {
                return true;
            }
        }
        return false;
    }

    Entries entries(List<String> lines) {
        return new Entries(lines);
    }

    /** Goes through the entries of all lines, from the right. It starts past the last one. */
    final class Entries {
        private final List<String> lines;
        private int lineIndex;
        private int end = -1;
        private String entry = "";

        private Entries(List<String> lines) {
            this.lines = lines;
            this.lineIndex = lines.size();
        }

        /** Moves left, if it can, to an entry that is not empty. RFC 9110 has a list's empty elements ignored. */
        boolean previous() {
            while (end >= 0 || lineIndex > 0) {
                if (end < 0) {
                    end = lines.get(--lineIndex).length();
                }
                String line = lines.get(lineIndex);
                int comma = separatorBefore(line, end, ',');
                entry = line.substring(comma + 1, end);
                end = comma;
                if (!entry.isBlank()) {
                    return true;
                }
            }
            return false;
        }

        @Nullable
        Address address() {
            return rfc7239 ? forParameter(entry) : Address.parse(entry);
        }
    }

    private @Nullable Address forParameter(String element) {
        for (int end = element.length(); end >= 0; ) {
            int semicolon = separatorBefore(element, end, ';');
            String pair = element.substring(semicolon + 1, end).strip();
            if (pair.regionMatches(true, 0, "for=", 0, 4)) {
                return node(pair.substring(4));
            }
            end = semicolon;
        }
        return null;
    }

    /** Only in this header may a proxy hide the port behind an underscore. */
    private static @Nullable Address node(String text) {
        int hiddenPort = text.indexOf(":_");
        return Address.parse(hiddenPort < 0 ? text : text.substring(0, hiddenPort) + (text.endsWith("\"") ? "\"" : ""));
    }

    /** A proxy may copy the client's Host into a quoted parameter, so separators inside quotes do not count. */
    private int separatorBefore(String text, int end, char separator) {
        if (!rfc7239) {
            return text.lastIndexOf(separator, end - 1);
        }
        boolean quoted = false;
        for (int i = end - 1; i >= 0; i--) {
            char c = text.charAt(i);
            // Going left inside quotes, a quote is either escaped or the opening one, which follows "=".
            if (c == '"' && !(quoted && i > 0 && text.charAt(i - 1) == '\\')) {
                quoted = !quoted;
            } else if (c == separator && !quoted) {
                return i;
            }
        }
        return -1;
    }
}
