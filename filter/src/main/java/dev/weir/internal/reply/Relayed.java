package dev.weir.internal.reply;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.ResponseHeaders;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Merges our quota fields with those of an upstream server that the application passes on. */
final class Relayed {
    /** A list item that is named by a string, with its parameters. */
    private static final Pattern ITEM = Pattern.compile("(\"[^\"\\\\]*+\")(?:[^,\"]|\"[^\"]*+\")*+");

    private Relayed() {}

    /** Our items, then theirs under other names. */
    static Header list(String name, String ours, ResponseHeaders existing) {
        Collection<String> lines = existing.lines(name);
        if (lines.isEmpty()) {
            return new Header(name, ours);
        }
        StringJoiner items = new StringJoiner(", ").add(ours);
        ITEM.matcher(String.join(",", lines))
                .results()
                .filter(item -> !ours.contains(item.group(1) + ";"))
                .forEach(item -> items.add(item.group().strip()));
        return new Header(name, items.toString());
    }

    /** Of two sets of single values, whose second is what remains, the one with less remaining. */
    static List<Header> lower(List<Header> ours, ResponseHeaders existing) {
        String theirs = first(ours.get(1), existing);
        if (!theirs.matches("\\d{1,18}")
                || Long.parseLong(theirs) >= Long.parseLong(ours.get(1).value())) {
            return ours;
        }
        return ours.stream()
                .map(field -> new Header(field.name(), first(field, existing)))
                .toList();
    }

    private static String first(Header ours, ResponseHeaders existing) {
        return existing.lines(ours.name()).stream()
                .findFirst()
                .map(String::strip)
                .orElse(ours.value());
    }
}
