package dev.weir.internal.login;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells the operator of requests that a rule covers but that Weir never saw, at most once a minute for each rule. */
final class MissedRequests {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final String SEEN = "dev.weir.seen";
    private static final long PAUSE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Gate gate;
    private final Map<String, Long> reportedAt = new ConcurrentHashMap<>();

    MissedRequests(Gate gate) {
        this.gate = gate;
    }

    static void noteSeen(ServletRequest request) {
        if (request.getAttribute(SEEN) instanceof AtomicBoolean seen) {
            seen.set(true);
        } else {
            request.setAttribute(SEEN, new AtomicBoolean(true));
        }
    }

    /** Runs a part of the server that may drop the request's attributes, and keeps the note through that. */
    static void keepingNote(ServletRequest request, Callable<?> part) throws Exception {
        AtomicBoolean seen = new AtomicBoolean();
        request.setAttribute(SEEN, seen);
        try {
            part.call();
        } finally {
            if (request.getAttribute(SEEN) == null) {
                request.setAttribute(SEEN, seen);
            }
        }
    }

    void reportIfMissed(HttpServletRequest request) {
        if ((request.getAttribute(SEEN) instanceof AtomicBoolean seen && seen.get())
                || ServletGate.hasSeen(request)
                || request.getDispatcherType() != DispatcherType.REQUEST) {
            return;
        }
        LoginView view = new LoginView(request);
        List<String> due = gate.rulesFor(view.method(), view.pathReadings(gate)).stream()
                .filter(this::takeTurn)
                .toList();
        if (!due.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "A request under " + String.join(", ", due) + " was answered before Weir saw it, so it was not"
                            + " counted. The server or an earlier filter answered it, or the mapping of RateLimitFilter"
                            + " leaves it out. Map the filter to /* ahead of what answers, or do not declare it.");
        }
    }

    private boolean takeTurn(String rule) {
        long now = System.nanoTime();
        Long last = reportedAt.putIfAbsent(rule, now);
        return last == null || (now - last >= PAUSE_NANOS && reportedAt.replace(rule, last, now));
    }
}
