package dev.weir.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 request, written to a socket of its own so that no library tidies its spelling, follows a redirect or
 * tries again. It is immutable, so one call serves as the client from which others are made:
 *
 * <pre>{@code
 * Call shop = Call.to(URI.create("http://127.0.0.1:8080/shop")).newVisitor();
 * assertThat(shop.post("/login").form("user=ada").statuses(3)).containsExactly(200, 200, 429);
 * }</pre>
 */
public final class Call {
    private static final AtomicInteger VISITORS = new AtomicInteger();

    private final Supplier<URI> base;
    private final String method;
    private final String path;
    private final @Nullable String peer;
    private final List<String> lines;
    private final String body;

    private Call(
            Supplier<URI> base, String method, String path, @Nullable String peer, List<String> lines, String body) {
        this.base = base;
        this.method = method;
        this.path = path;
        this.peer = peer;
        this.lines = lines;
        this.body = body;
    }

    /** Returns a GET of that URI, to which {@link #get} and its kin append their paths. */
    public static Call to(URI base) {
        return to(() -> base);
    }

    /** Asks for the base each time that the call is sent, so that nodes can take turns. */
    public static Call to(Supplier<URI> base) {
        return new Call(base, "GET", "", null, List.of(), "");
    }

    /** Returns a GET of the root at that port on loopback. */
    public static Call to(int port) {
        return to(URI.create("http://127.0.0.1:" + port));
    }

    /** Returns an address that no other caller in this JVM has been given. */
    public static String newAddress() {
        int number = VISITORS.incrementAndGet();
        return "198.18." + number / 256 + "." + number % 256;
    }

    public Call get(String path) {
        return call("GET", path);
    }

    public Call post(String path) {
        return call("POST", path);
    }

    /** Sets the method, and the path below the base. The path is sent as it is spelled, and may have a query. */
    public Call call(String method, String path) {
        return new Call(base, method, path, peer, lines, body);
    }

    /** Adds lines such as {@code "Accept: text/html"}. */
    public Call with(String... headerLines) {
        List<String> all = Stream.concat(lines.stream(), Stream.of(headerLines)).toList();
        return new Call(base, method, path, peer, all, body);
    }

    /** Sets the socket's peer by the PROXY protocol, which the server must expect, as {@link JettyServer#lax} does. */
    public Call from(String address) {
        return new Call(base, method, path, address, lines, body);
    }

    /** Names the client as a proxy would. The server must trust loopback. */
    public Call forwardedFor(String address) {
        return with("X-Forwarded-For: " + address);
    }

    /** Is forwarded for a new address, and so has allowances of its own. */
    public Call newVisitor() {
        return forwardedFor(newAddress());
    }

    /** Sets the body and its length. */
    public Call body(String text) {
        return unmeasuredBody(text).with("Content-Length: " + text.getBytes(UTF_8).length);
    }

    /** Sets a body such as {@code "a=1&b=2"}, its length and its type. */
    public Call form(String encoded) {
        return body(encoded).with("Content-Type: application/x-www-form-urlencoded");
    }

    /** Sets what follows the head and announces nothing, for a body that is chunked or incomplete. */
    public Call unmeasuredBody(String text) {
        return new Call(base, method, path, peer, lines, text);
    }

    /** Returns once the server has closed the connection. */
    public Answer send() {
        try (Socket socket = with("Connection: close").open()) {
            return Answer.read(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hangs up after the response's head, for an upgrade, an endless response or a withheld body. */
    public Answer sendForHead() {
        try (Socket socket = open()) {
            return Answer.readHead(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int status() {
        return send().status();
    }

    /** Sends it that often, one after the other. */
    public List<Integer> statuses(int times) {
        return Stream.generate(this::status).limit(times).toList();
    }

    /** Returns how many of that many requests get anything but a 429. */
    public long passesOf(int times) {
        return statuses(times).stream().filter(status -> status != 429).count();
    }

    /** Sends the request, and leaves the connection to the caller. */
    public Socket open() throws IOException {
        URI uri = base.get();
        Socket socket = new Socket(uri.getHost(), uri.getPort());
        socket.setSoTimeout((int) Patience.LONGEST.toMillis());
        socket.getOutputStream().write((head(uri) + "\r\n\r\n" + body).getBytes(UTF_8));
        return socket;
    }

    private String head(URI uri) {
        List<String> head = new ArrayList<>();
        if (peer != null) {
            head.add((peer.contains(":") ? "PROXY TCP6 %s ::1 50000 80" : "PROXY TCP4 %s 127.0.0.1 50000 80")
                    .formatted(peer));
        }
        String root = uri.getRawPath();
        String target = path.startsWith("/") ? root.replaceFirst("/$", "") + path : root + path;
        String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
        head.add(method + " " + (target.isEmpty() ? "/" : target) + query + " HTTP/1.1");
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            head.add("Host: " + uri.getRawAuthority());
        }
        head.addAll(lines);
        return String.join("\r\n", head);
    }
}
