package dev.weir.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** An HTTP client that has an address of its own, by way of X-Forwarded-For, and so its own allowances. */
public final class Visitor {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final String address;
    private final List<String> headers;

    public Visitor() {
        int number = COUNT.incrementAndGet();
        address = "198.18." + number / 256 + "." + number % 256;
        headers = List.of("X-Forwarded-For", address);
    }

    private Visitor(String address, List<String> headers) {
        this.address = address;
        this.headers = headers;
    }

    public String address() {
        return address;
    }

    /** Returns the same visitor with one more header. */
    public Visitor with(String name, String value) {
        return new Visitor(
                address, Stream.concat(headers.stream(), Stream.of(name, value)).toList());
    }

    public HttpResponse<String> get(URI uri) {
        return send(HttpRequest.newBuilder(uri));
    }

    public HttpResponse<String> post(URI uri, String form) {
        return send(HttpRequest.newBuilder(uri)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    /** Returns the statuses of this many GETs, one after the other. */
    public List<Integer> gets(int count, URI uri) {
        return Stream.generate(() -> get(uri).statusCode()).limit(count).toList();
    }

    /** Returns the statuses of this many POSTs, one after the other. */
    public List<Integer> posts(int count, URI uri, String form) {
        return Stream.generate(() -> post(uri, form).statusCode()).limit(count).toList();
    }

    /** Announces a large body, sends none of it, and returns the status line. */
    public String postWithheldBody(URI uri) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), uri.getPort())) {
            socket.setSoTimeout(10_000);
            String head = String.join(
                    "\r\n",
                    "POST " + uri.getRawPath() + " HTTP/1.1",
                    "Host: " + uri.getAuthority(),
                    "X-Forwarded-For: " + address,
                    "Content-Type: text/plain",
                    "Content-Length: 1000000",
                    "\r\n");
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(
                        request.headers(headers.toArray(String[]::new))
                                .timeout(TIMEOUT)
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
