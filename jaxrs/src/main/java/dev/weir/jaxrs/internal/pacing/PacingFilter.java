package dev.weir.jaxrs.internal.pacing;

import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Holds each call until its origin is ready for it, learns from the response, and repeats a refused call. */
public final class PacingFilter implements ClientRequestFilter, ClientResponseFilter {
    private static final String TURN = "dev.weir.pacing.turn";
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int UNAVAILABLE = 503;

    /** Stands in for the fields of a 429 that does not say how long to wait. */
    private static final List<Quota> UNEXPLAINED_REFUSAL = List.of(Quota.spentFor(Duration.ofSeconds(1)));

    private final Origins origins = new Origins();
    private final Feature feature;
    private final Duration longestWait;
    private final int retries;

    /** Takes the feature that registers this filter, so that a repeated call can have it too. */
    public PacingFilter(Feature feature, Duration longestWait, int retries) {
        this.feature = feature;
        this.longestWait = longestWait;
        this.retries = retries;
    }

    @Override
    public void filter(ClientRequestContext request) throws IOException {
        if (request.getProperty(Replay.PROPERTY) instanceof Replay replay) {
            replay.restore(request);
            return;
        }
        Origin origin = origins.of(request.getUri());
        Origin.Turn turn = origin.depart(BodyRecorder.expectedBytes(request).orElse(origin.lastBodyBytes), longestWait);
        request.setProperty(TURN, turn);
        if (turn instanceof Origin.Held held) {
            request.abortWith(Response.status(held.status())
                    .header(
                            HttpHeaders.RETRY_AFTER,
                            held.remaining().minusNanos(1).toSeconds() + 1)
                    .build());
        }
    }

    @Override
    public void filter(ClientRequestContext request, ClientResponseContext response) throws IOException {
        if (request.getProperty(Replay.PROPERTY) instanceof Replay replay) {
            replay.adopt(response);
        } else if (request.getProperty(TURN) instanceof Origin.Left left) {
            if (request.getProperty(BodyRecorder.BODY) instanceof BodyRecorder.Recording sent) {
                left.origin().lastBodyBytes = sent.length();
            }
            retryWhileRefused(left, request, response);
        }
    }

    private void retryWhileRefused(Origin.Left first, ClientRequestContext request, ClientResponseContext response)
            throws IOException {
        Duration wait = learn(first, response);
        for (int retry = 0; retry < retries && isRefusal(response) && wait.compareTo(longestWait) <= 0; retry++) {
            Optional<Replay> replay = Replay.of(request, response);
            if (replay.isEmpty()
                    || !(first.origin().depart(replay.get().body().length, longestWait)
                            instanceof Origin.Left repeat)) {
                return;
            }
            replay.get().send(feature);
            wait = learn(repeat, response);
        }
    }

    private static Duration learn(Origin.Left left, ClientResponseContext response) {
        QuotaFields fields = new QuotaFields(response::getHeaderString, Instant.now());
        int status = response.getStatus();
        Optional<Duration> retryAfter = fields.retryAfter(status);
        if (retryAfter.isPresent()) {
            // Some servers send it with every response, and that is no reason to refuse a call in their name.
            if (status == TOO_MANY_REQUESTS || status == UNAVAILABLE) {
                left.origin().hold(status, retryAfter.get());
            }
            return left.origin().answered(left, List.of(Quota.spentFor(retryAfter.get())));
        }
        List<Quota> quotas = fields.quotas();
        boolean unexplained = isRefusal(response) && quotas.stream().noneMatch(Quota::isSpent);
        return left.origin().answered(left, unexplained ? UNEXPLAINED_REFUSAL : quotas);
    }

    private static boolean isRefusal(ClientResponseContext response) {
        return response.getStatus() == TOO_MANY_REQUESTS;
    }
}
