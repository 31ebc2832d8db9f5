package dev.weir.jaxrs.internal.pacing;

import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import jakarta.ws.rs.core.Feature;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Holds each call until its origin is ready for it, learns from the response, and repeats a refused call. */
public final class PacingFilter implements ClientRequestFilter, ClientResponseFilter {
    private static final String CALL = "dev.weir.pacing.call";
    private static final int TOO_MANY_REQUESTS = 429;

    /** Stands in for the fields of a 429 that does not say how long to wait. */
    private static final List<Quota> UNEXPLAINED_REFUSAL = List.of(new Quota(0, Duration.ofSeconds(1), 0));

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

    private record Call(Origin origin, long number) {}

    @Override
    public void filter(ClientRequestContext request) throws IOException {
        if (request.getProperty(Replay.PROPERTY) instanceof Replay replay) {
            replay.restore(request);
        } else {
            request.setProperty(CALL, depart(origins.of(request.getUri())));
        }
    }

    @Override
    public void filter(ClientRequestContext request, ClientResponseContext response) throws IOException {
        if (request.getProperty(Replay.PROPERTY) instanceof Replay replay) {
            replay.adopt(response);
        } else if (request.getProperty(CALL) instanceof Call call) {
            retryWhileRefused(call, request, response);
        }
    }

    private void retryWhileRefused(Call first, ClientRequestContext request, ClientResponseContext response)
            throws IOException {
        Duration wait = learn(first, response);
        for (int retry = 0; retry < retries && isRefusal(response) && wait.compareTo(longestWait) <= 0; retry++) {
            Optional<Replay> replay = Replay.of(request, response);
            if (replay.isEmpty()) {
                return;
            }
            Call repeat = depart(first.origin());
            replay.get().send(feature);
            wait = learn(repeat, response);
        }
    }

    private Call depart(Origin origin) throws IOException {
        return new Call(origin, origin.depart(longestWait));
    }

    private static Duration learn(Call call, ClientResponseContext response) {
        List<Quota> quotas = new QuotaFields(response::getHeaderString).read(response.getStatus(), Instant.now());
        boolean unexplained = isRefusal(response) && quotas.stream().allMatch(quota -> quota.calls() > 0);
        return call.origin().answered(call.number(), unexplained ? UNEXPLAINED_REFUSAL : quotas);
    }

    private static boolean isRefusal(ClientResponseContext response) {
        return response.getStatus() == TOO_MANY_REQUESTS;
    }
}
