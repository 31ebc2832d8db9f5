package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts a refusal in the place of whatever response had been begun. */
final class Refusals {
    private Refusals() {}

    /**
     * Leaves the length to the container. Stating it would commit the response, and Jetty would then drop a connection
     * with an unread body without having said so, which fails the client's next request.
     */
    static void write(Reply reply, HttpServletResponse response) throws IOException {
        clear(response);
        response.setStatus(reply.status());
        for (Header header : reply.headers()) {
            response.setHeader(header.name(), header.value());
        }
        response.getOutputStream().write(reply.body());
    }

    /** Removes what describes another body, or invites caching. It also serves a refusal that a framework writes. */
    static void dropForeignHeaders(HttpServletResponse response) {
        if (!response.isCommitted()) {
            for (String name : List.copyOf(response.getHeaderNames())) {
                if (Reply.drops(name)) {
                    Containers.removeHeader(response, name);
                }
            }
        }
    }

    /** Only a reset drops a writer. Other filters' cookies, grants and security headers are put back. */
    private static void clear(HttpServletResponse response) {
        Map<String, List<String>> kept = new LinkedHashMap<>();
        for (String name : response.getHeaderNames()) {
            if (!Reply.drops(name)) {
                kept.put(name, List.copyOf(response.getHeaders(name)));
            }
        }
        response.reset();
        kept.forEach((name, lines) -> {
            for (int i = 0; i < lines.size(); i++) {
                if (i == 0) {
                    response.setHeader(name, lines.get(i));
                } else {
                    response.addHeader(name, lines.get(i));
                }
            }
        });
        // Jetty answers a reset by setting a new session's cookie again, and Expires with it.
        dropForeignHeaders(response);
    }
}
