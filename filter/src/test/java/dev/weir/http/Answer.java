package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.greenbytes.http.sfv.Parser;

/** A response as it came over the wire. */
record Answer(int status, Map<String, List<String>> headers, String body) {
    /** Every response that any test reads has its quota fields checked by an independent RFC 9651 parser. */
    Answer {
        for (String name : List.of("RateLimit", "RateLimit-Policy")) {
            for (String line : headers.getOrDefault(name, List.of())) {
                assertThat(Parser.parseList(line).serialize()).isEqualTo(line);
            }
        }
    }

    static Answer parse(String text) {
        String[] parts = text.split("\r\n\r\n", 2);
        List<String> lines = parts[0].lines().toList();
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line : lines.subList(1, lines.size())) {
            String[] field = line.split(":", 2);
            headers.computeIfAbsent(field[0], name -> new ArrayList<>()).add(field[1].strip());
        }
        return new Answer(Integer.parseInt(lines.get(0).substring(9, 12)), headers, parts[1]);
    }

    /** All of its lines joined, or null. */
    String header(String name) {
        return headers.containsKey(name) ? String.join(", ", headers.get(name)) : null;
    }

    /** The quota fields of any dialect, as sorted lines. */
    List<String> fields() {
        return headers.keySet().stream()
                .filter(name -> name.contains("RateLimit"))
                .map(name -> name + ": " + header(name))
                .toList();
    }
}
