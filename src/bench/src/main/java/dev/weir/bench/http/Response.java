package dev.weir.bench.http;

import java.util.List;

/** A whole HTTP response as it was sent. Its head ends at {@code headEnd}. */
record Response(String text, int headEnd) {

    /** Fails on any answer that is neither the app's nor a refusal. */
    boolean admitted() {
        if (text.startsWith("HTTP/1.1 200")) {
            return true;
        }
        if (text.startsWith("HTTP/1.1 429")) {
            return false;
        }
        throw new IllegalStateException("Unexpected response:\n" + text);
    }

    List<String> headerNames() {
        return text.substring(0, headEnd)
                .lines()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(':')))
                .sorted()
                .toList();
    }

    String body() {
        return text.substring(headEnd + 4);
    }
}
