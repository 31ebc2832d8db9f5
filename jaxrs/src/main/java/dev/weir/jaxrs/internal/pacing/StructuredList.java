package dev.weir.jaxrs.internal.pacing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an RFC 9651 list of items. Quota fields have no inner lists, so one counts as malformed. */
final class StructuredList {
    private static final String BARE_ITEM = String.join(
            "|",
            "-?[0-9]{1,12}\\.[0-9]{1,3}",
            "@?-?[0-9]{1,15}",
            "\"(?:[ !#-\\[\\]-~]|\\\\[\"\\\\])*+\"",
            "%\"(?:[ !#$&-~]|%[0-9a-f]{2})*+\"",
            "[A-Za-z*][\\w!#$%&'*+.^`|~:/-]*+",
            ":[A-Za-z0-9+/=]*+:",
            "\\?[01]");
    private static final Pattern VALUE = Pattern.compile(BARE_ITEM);
    private static final Pattern PARAMETER = Pattern.compile("; *+([a-z*][a-z0-9_.*-]*+)(?:=(" + BARE_ITEM + "))?");
    private static final Pattern COMMA = Pattern.compile("[ \t]*+,[ \t]*+");
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,15}");

    /** A member of the list. Values are kept as they were written. */
    record Item(String value, Map<String, String> parameters) {
        OptionalLong count(String parameter) {
            return StructuredList.count(parameters.getOrDefault(parameter, ""));
        }
    }

    private StructuredList() {}

    /** Returns the members, or none if any part of the field is malformed. */
    static List<Item> parse(String field) {
        String text = field.strip();
        List<Item> items = new ArrayList<>();
        Matcher next = VALUE.matcher(text);
        while (startsWith(next, VALUE)) {
            String value = next.group();
            Map<String, String> parameters = new HashMap<>();
            next.region(next.end(), text.length());
            while (startsWith(next, PARAMETER)) {
                parameters.put(next.group(1), next.group(2) == null ? "?1" : next.group(2));
                next.region(next.end(), text.length());
            }
            items.add(new Item(value, parameters));
            if (next.regionStart() == text.length()) {
                return items;
            }
            if (!startsWith(next, COMMA)) {
                break;
            }
            next.region(next.end(), text.length());
        }
        return List.of();
    }

    /** Returns the value if it is an integer that is not negative. */
    static OptionalLong count(String value) {
        return COUNT.matcher(value).matches() ? OptionalLong.of(Long.parseLong(value)) : OptionalLong.empty();
    }

    private static boolean startsWith(Matcher matcher, Pattern pattern) {
        return matcher.usePattern(pattern).lookingAt();
    }
}
