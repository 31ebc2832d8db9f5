package dev.weir.console;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markup. Whatever else is put into it is escaped, so a client's text stays text. */
record Html(String markup) {
    static final Html NONE = new Html("");

    /** Puts a value in place of each {@code {}}. */
    static Html of(String template, Object... values) {
        String[] between = template.split("\\{}", -1);
        if (between.length != values.length + 1) {
            throw new IllegalArgumentException(values.length + " values do not fit " + template);
        }
        StringBuilder markup = new StringBuilder(between[0]);
        for (int i = 0; i < values.length; i++) {
            markup.append(values[i] instanceof Html html ? html.markup : escape(values[i].toString()))
                    .append(between[i + 1]);
        }
        return new Html(markup.toString());
    }

    static Html join(Stream<Html> parts) {
        return new Html(parts.map(Html::markup).collect(Collectors.joining("\n")));
    }

    /** @param tone {@code good}, {@code bad} or {@code plain} */
    static Html tag(String tone, String text) {
        return of(" <span class=\"tag {}\">{}</span>", tone, text);
    }

    Html onlyIf(boolean shown) {
        return shown ? this : NONE;
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
