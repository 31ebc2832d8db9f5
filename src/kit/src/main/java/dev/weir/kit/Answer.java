package dev.weir.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.greenbytes.http.sfv.Parser;
import org.jspecify.annotations.Nullable;

/**
 * A response as it came over the wire. Every response that any test reads has its quota fields checked by an
 * independent RFC 9651 parser.
 *
 * @param headers the lines of each header, by its name in any letter case
 * @param trailers the same for the fields that follow a chunked body
 */
public record Answer(int status, Map<String, List<String>> headers, String body, Map<String, List<String>> trailers) {
    public Answer {
        for (String name : List.of("RateLimit", "RateLimit-Policy")) {
            for (String line : headers.getOrDefault(name, List.of())) {
                if (!Parser.parseList(line).serialize().equals(line)) {
                    throw new AssertionError(name + " is not in its canonical form: " + line);
                }
            }
        }
    }

    /** Reads until the server closes the connection. */
    public static Answer read(Socket socket) throws IOException {
        InputStream in = new ByteArrayInputStream(socket.getInputStream().readAllBytes());
        Answer head = head(in);
        if (in.available() == 0 || !"chunked".equalsIgnoreCase(head.header("Transfer-Encoding"))) {
            return new Answer(head.status, head.headers, new String(in.readAllBytes(), UTF_8), Map.of());
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (int size = Integer.parseInt(line(in), 16); size > 0; size = Integer.parseInt(line(in), 16)) {
            body.write(in.readNBytes(size));
            line(in);
        }
        return new Answer(head.status, head.headers, body.toString(UTF_8), section(in));
    }

    /** Reads the status and the headers, and not a byte more. */
    public static Answer readHead(Socket socket) throws IOException {
        return head(socket.getInputStream());
    }

    /** Returns all lines of that header, joined, or null if there is none. */
    public @Nullable String header(String name) {
        List<String> lines = headers.get(name);
        return lines == null ? null : String.join(", ", lines);
    }

    /** Returns the seconds in {@code Retry-After}, which must be there. */
    public long retryAfter() {
        return Long.parseLong(Objects.requireNonNull(header("Retry-After"), () -> "No Retry-After in " + this));
    }

    /** Returns the quota fields of any dialect, as sorted lines. */
    public List<String> fields() {
        return headers.keySet().stream()
                .filter(name -> name.matches("(?i).*RateLimit.*"))
                .map(name -> name + ": " + header(name))
                .toList();
    }

    private static Answer head(InputStream in) throws IOException {
        int status = Integer.parseInt(line(in).substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()));
        return new Answer(status, section(in), "", Map.of());
    }

    private static Map<String, List<String>> section(InputStream in) throws IOException {
        Map<String, List<String>> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] field = line.split(":", 2);
            fields.computeIfAbsent(field[0], name -> new ArrayList<>()).add(field[1].strip());
        }
        return fields;
    }

    private static String line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The response is incomplete");
            }
            line.write(next);
        }
        return line.toString(ISO_8859_1).strip();
    }
}
