package dev.weir.internal.servlet;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import dev.weir.internal.engine.Engine;
import dev.weir.internal.engine.Visit;
import dev.weir.internal.reply.Header;
import dev.weir.internal.reply.Reply;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;

/** Puts servlet requests to the engine, and sends its answers. */
public final class ServletGate {
    private static final int MAX_CAUSES = 16;
    private static final Set<String> ABOUT_THE_BODY = Set.of(
            "content-type",
            "content-length",
            "content-encoding",
            "content-disposition",
            "content-language",
            "content-range",
            "etag",
            "last-modified");

    private final Engine engine;

    public ServletGate(Engine engine) {
        this.engine = engine;
    }

    public static Visit visit(ServletRequest request) {
        if (request.getAttribute(Visit.ATTRIBUTE) instanceof Visit visit) {
            return visit;
        }
        Visit visit = new Visit();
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
        if (request.getDispatcherType() == DispatcherType.REQUEST) {
            ServletView view = new ServletView(request);
            Decision refusal = engine.decide(view, view.pathReadings(), () -> visit(request));
            if (refusal != null) {
                write(engine.refuse(refusal, view, visit(request), response::getHeaders), response);
                return;
            }
            if (engine.hasTargets()) {
                visit = visit(request);
                visit.cameThrough(new Visit.Exchange(view, response::getHeaders));
            } else {
                visit = (Visit) request.getAttribute(Visit.ATTRIBUTE);
            }
        }
        if (visit == null || !visit.isCounted() || visit.hasFieldWriter()) {
            proceed(request, response, chain);
            return;
        }
        QuotaResponse counted = new QuotaResponse(response, engine, visit);
        boolean returned = false;
        try {
            proceed(new CountedRequest(request, counted, visit), counted, chain);
            returned = true;
        } finally {
            if (!counted.isAsync()) {
                // A client that hangs up once it has seen the status causes an exception, which must not undo it.
                visit.finish(
                        returned || response.isCommitted()
                                ? response.getStatus()
                                : HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
            }
        }
    }

    /** Replaces whatever response the application had begun. */
    public void refuse(Decision refusal, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Reply reply = engine.refuse(refusal, new ServletView(request), visit(request), response::getHeaders);
        QuotaResponse.resetKeeping(response, name -> !ABOUT_THE_BODY.contains(name.toLowerCase(Locale.ROOT)));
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
