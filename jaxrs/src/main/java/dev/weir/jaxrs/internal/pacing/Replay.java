package dev.weir.jaxrs.internal.pacing;

import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.client.Invocation;
import jakarta.ws.rs.client.WebTarget;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Optional;

/**
 * Sends a request again and puts the new response in the place of the refusal. Jakarta REST has no way to do that
 * below the filters, so the repeat passes through them. {@link PacingFilter} undoes what they add to it a second time,
 * and takes the response before they have seen it.
 */
final class Replay {
    /** The request property that marks a repeat. */
    static final String PROPERTY = "dev.weir.pacing.replay";

    private static final int LONGEST_REFUSAL_BYTES = 64 * 1024;

    private final ClientRequestContext request;
    private final ClientResponseContext response;
    private final byte[] body;

    private Replay(ClientRequestContext request, ClientResponseContext response, byte[] body) {
        this.request = request;
        this.response = response;
        this.body = body;
    }

    /** Returns nothing if the request's body was not kept. */
    static Optional<Replay> of(ClientRequestContext request, ClientResponseContext response) {
        if (!request.hasEntity()) {
            return Optional.of(new Replay(request, response, new byte[0]));
        }
        return request.getProperty(BodyRecorder.BODY) instanceof BodyRecorder.Recording sent && sent.isWhole()
                ? Optional.of(new Replay(request, response, sent.bytes()))
                : Optional.empty();
    }

    byte[] body() {
        return body;
    }

    void send(Feature pacing) throws IOException {
        // Reading to the end frees the connection. Closing has to wait, since on RESTEasy it closes the whole response.
        InputStream refusal = entityOf(response);
        refusal.readNBytes(LONGEST_REFUSAL_BYTES);
        WebTarget target = request.getClient().target(request.getUri());
        if (!target.getConfiguration().isRegistered(pacing)) {
            target = target.register(pacing);
        }
        Invocation.Builder repeat = target.request();
        request.getConfiguration().getProperties().forEach(repeat::property);
        request.getPropertyNames().forEach(name -> repeat.property(name, request.getProperty(name)));
        repeat.property(PROPERTY, this);
        Response carrier = request.hasEntity()
                ? repeat.method(request.getMethod(), Entity.entity(body, MediaType.APPLICATION_OCTET_STREAM))
                : repeat.method(request.getMethod());
        response.setEntityStream(new FilterInputStream(entityOf(response)) {
            @Override
            public void close() throws IOException {
                try (refusal;
                        carrier) {
                    super.close();
                }
            }
        });
    }

    /** Makes the repeat the same as the first request. */
    void restore(ClientRequestContext repeat) {
        MultivaluedMap<String, Object> headers = repeat.getHeaders();
        headers.clear();
        request.getHeaders().forEach((name, values) -> headers.put(name, new ArrayList<>(values)));
        headers.remove(HttpHeaders.CONTENT_LENGTH);
        repeat.setUri(request.getUri());
    }

    /** Moves the repeat's response into the one that the caller will get. */
    void adopt(ClientResponseContext answer) {
        response.setStatusInfo(answer.getStatusInfo());
        response.getHeaders().clear();
        answer.getHeaders().forEach(response.getHeaders()::addAll);
        response.setEntityStream(entityOf(answer));
        answer.setEntityStream(InputStream.nullInputStream());
    }

    private static InputStream entityOf(ClientResponseContext response) {
        InputStream entity = response.getEntityStream();
        return entity == null ? InputStream.nullInputStream() : entity;
    }
}
