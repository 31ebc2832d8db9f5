package dev.weir.internal.request;

import dev.weir.internal.adapter.Request;
import java.security.Principal;
import java.util.List;
import java.util.Map;

/** A request of which only its peer and its headers matter. */
record SentRequest(String peer, String socketPeer, Map<String, List<String>> lines) implements Request {
    @Override
    public String method() {
        return "GET";
    }

    @Override
    public String host() {
        return "localhost";
    }

    @Override
    public String path() {
        return "/";
    }

    @Override
    public String query() {
        return null;
    }

    @Override
    public String header(String name) {
        return headers(name).stream().findFirst().orElse(null);
    }

    @Override
    public List<String> headers(String name) {
        return lines.getOrDefault(name, List.of());
    }

    @Override
    public Principal principal() {
        return null;
    }

    @Override
    public boolean mayHaveUnannouncedBody() {
        return false;
    }
}
