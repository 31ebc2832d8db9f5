package dev.weir.internal.servlet;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Visit;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Puts servlet requests to the engine, and sends its answers. */
public final class ServletGate {
    private static final int MAX_CAUSES = 16;
    private final Gate gate;

    public ServletGate(Gate gate) {
        this.gate = gate;
    }

    public Visit visit(ServletRequest request) {
        if (request.getAttribute(Visit.ATTRIBUTE) instanceof Visit visit) {
            return visit;
        }
        Visit visit = gate.newVisit();
        request.setAttribute(Visit.ATTRIBUTE, visit);
        return visit;
    }

    public void filter(ServletRequest plainRequest, ServletResponse plainResponse, FilterChain chain)
            throws IOException, ServletException {
        if (!(plainRequest instanceof HttpServletRequest request
                && plainResponse instanceof HttpServletResponse response)) {
            chain.doFilter(plainRequest, plainResponse);
            return;
        }
        Visit visit = null;
        ServletView view = new ServletView(request);
        if (request.getDispatcherType() == DispatcherType.REQUEST) {
            visit = visit(request);
            Decision refusal = visit.decide(view, view.pathReadings(), Stage.ONLY);
            if (refusal != null) {
                write(visit.refuse(refusal, view, response::getHeaders), response);
                return;
            }
        }
        if (visit == null || !visit.isCounted() || visit.carrier() != null) {
            proceed(request, response, chain);
            return;
        }
        QuotaResponse counted = new QuotaResponse(response, view, visit);
        boolean returned = false;
        try {
            proceed(new CountedRequest(request, counted, visit), counted, chain);
            returned = true;
        } finally {
            if (!counted.isAsync()) {
                // A client that hangs up once it has seen the status causes an exception, which must not undo it.
                visit.ended(new Ending(
                        returned || response.isCommitted()
                                ? response.getStatus()
                                : HttpServletResponse.SC_INTERNAL_SERVER_ERROR,
                        response.getContentType(),
                        !returned,
                        false,
                        false));
                visit.close();
            }
        }
    }

    /** Replaces whatever response the application had begun. */
    public void refuse(Decision refusal, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Reply reply = visit(request).refuse(refusal, new ServletView(request), response::getHeaders);
        QuotaResponse.resetKeeping(response, name -> !Reply.drops(name));
        write(reply, response);
    }

    /**
     * Leaves the length to the container. Stating it would commit the response, and Jetty would then drop a connection
     * with an unread body without having said so, which fails the client's next request.
     */
    private static void write(Reply reply, HttpServletResponse response) throws IOException {
        response.setStatus(reply.status());
        for (Header header : reply.headers()) {
            response.setHeader(header.name(), header.value());
        }
        response.getOutputStream().write(reply.body());
    }

    /** Frameworks wrap what a handler throws, so a refusal is looked for among the causes. */
    private void proceed(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
        } catch (RuntimeException | ServletException thrown) {
            Throwable cause = thrown;
            for (int i = 0; i < MAX_CAUSES && cause != null && !(cause instanceof RateLimitException); i++) {
                cause = cause.getCause();
            }
            if (!(cause instanceof RateLimitException refusal) || response.isCommitted()) {
                throw thrown;
            }
            refuse(refusal.decision(), request, response);
        }
    }
}
