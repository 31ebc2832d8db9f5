package dev.weir.bench.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.bench.measure.Traffic;

/**
 * A kind of request sent to one of a node's apps.
 *
 * @param exact whether the nodes together hold a client to its quota, and not each by itself or afterwards
 */
record Route(App app, Traffic traffic, int clients, boolean exact) {
    Route(App app, Traffic traffic) {
        this(app, traffic, 10_000, true);
    }

    byte[] request(int client) {
        StringBuilder fields = new StringBuilder();
        traffic.headers().forEach((name, value) -> fields.append(name + ": " + value.apply(client) + "\r\n"));
        return request(traffic.method(), app.contextPath() + traffic.path(), fields.toString());
    }

    static byte[] request(String method, String target, String fields) {
        String body =
                method.equals("POST") ? "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 0\r\n" : "";
        return (method + " " + target + " HTTP/1.1\r\nHost: localhost\r\n" + fields + body + "\r\n")
                .getBytes(ISO_8859_1);
    }
}
