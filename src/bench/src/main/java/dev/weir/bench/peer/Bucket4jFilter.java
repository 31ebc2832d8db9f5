package dev.weir.bench.peer;

import dev.weir.Limit;
import dev.weir.bench.measure.Limits;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * The least filter that does Weir's job for this benchmark's requests: a POST is a submission to the form at the end of
 * its path, and anything else has one limit by address. Admitted responses get the headers that Weir sends.
 */
public final class Bucket4jFilter implements Filter {
    private final Bucket4jForms forms;
    private final Function<String, Bucket> clients;
    private final String policy;
    private final double secondsPerUnit;

    public Bucket4jFilter(Bucket4jStore store, Limits limits) {
        Limit limit = limits.perClient();
        forms = new Bucket4jForms(store, limits);
        clients = store.buckets("c", List.of(limit));
        policy = "\"api\";q=" + limit.quota() + ";w=" + limit.window().toSeconds();
        secondsPerUnit = (double) limit.window().toSeconds() / limit.quota();
    }

    @Override
    public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
            throws IOException, ServletException {
        var request = (HttpServletRequest) in;
        var response = (HttpServletResponse) out;
        if (admits(request, response)) {
            chain.doFilter(request, response);
        } else {
            response.setStatus(429);
        }
    }

    private boolean admits(HttpServletRequest request, HttpServletResponse response) {
        String address = clientAddress(request);
        response.setHeader("Access-Control-Expose-Headers", "Retry-After, X-Request-Id, RateLimit, RateLimit-Policy");
        if (request.getMethod().equals("POST")) {
            String path = request.getRequestURI();
            return forms.admits(path.substring(path.lastIndexOf('/') + 1), address);
        }
        ConsumptionProbe probe = clients.apply(address).tryConsumeAndReturnRemaining(1);
        long remaining = probe.getRemainingTokens();
        response.setHeader("RateLimit-Policy", policy);
        response.setHeader(
                "RateLimit", "\"api\";r=" + remaining + ";t=" + (long) Math.ceil(remaining * secondsPerUnit));
        return probe.isConsumed();
    }

    /** The last forwarded address, as it is spelled, when the peer is the one trusted proxy. */
    static String clientAddress(HttpServletRequest request) {
        String peer = request.getRemoteAddr();
        String chain = peer.equals("127.0.0.1") ? request.getHeader("X-Forwarded-For") : null;
        return chain == null
                ? peer
                : chain.substring(chain.lastIndexOf(',') + 1).trim();
    }
}
