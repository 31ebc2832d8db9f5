package dev.weir.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A request, written to a raw socket so that no client library tidies its spelling. */
record Call(IntSupplier port, String method, String target, String peer, List<String> lines, String body) {
    static final String CLIENT = "198.51.100.7";
    private static final int PATIENCE_MILLIS = 30_000;

    Call from(String address) {
        return new Call(port, method, target, address, lines, body);
    }

    Call with(String... headerLines) {
        return new Call(
                port,
                method,
                target,
                peer,
                Stream.concat(lines.stream(), Stream.of(headerLines)).toList(),
                body);
    }

    Call body(String text) {
        return new Call(port, method, target, peer, lines, text).with("Content-Length: " + text.getBytes(UTF_8).length);
    }

    Answer send() {
        try (Socket socket = with("Connection: close").open()) {
            return Answer.parse(new String(socket.getInputStream().readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int status() {
        return send().status();
    }

    List<Integer> statuses(int times) {
        return IntStream.range(0, times).mapToObj(i -> status()).toList();
    }

    /** How many of that many requests get anything but a 429. */
    long passesOf(int times) {
        return statuses(times).stream().filter(status -> status != 429).count();
    }

    /** Sends the request, and leaves the connection to the caller. */
    Socket open() throws IOException {
        List<String> head = new ArrayList<>();
        head.add("PROXY " + (peer.contains(":") ? "TCP6 " + peer + " ::1" : "TCP4 " + peer + " 127.0.0.1")
                + " 50000 80");
        head.add(method + " " + target + " HTTP/1.1");
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            head.add("Host: localhost");
        }
        head.addAll(lines);
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port.getAsInt());
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.getOutputStream().write((String.join("\r\n", head) + "\r\n\r\n" + body).getBytes(UTF_8));
        return socket;
    }
}
