package dev.weir.internal.servlet;

import dev.weir.Decision;
import dev.weir.internal.adapter.Causes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts servlet requests to the limiter, and sends its answers. A request may come by several times: at a login hook, at
 * a filter on each side of authentication, at its handler, and in later dispatches. All of them share one visit.
 */
public final class ServletGate {
    private final Gate gate;

    public ServletGate(Gate gate) {
        this.gate = gate;
    }

    /** Lets failures be judged after their error pages. Call it while the context still takes listeners. */
    public static void listen(ServletContext context) {
        EndListener.addTo(context);
    }

    /** Whether the request has been counted or refused, or is followed because it may yet be. */
    public static boolean hasSeen(ServletRequest request) {
        return visitOf(request) != null;
    }

    public static void markFailed(ServletRequest request) {
        Visit visit = visitOf(request);
        if (visit != null) {
            visit.markFailed();
        }
    }

    public static void markSucceeded(ServletRequest request) {
        Visit visit = visitOf(request);
        if (visit != null) {
            visit.markSucceeded();
        }
    }

    public static void settle(ServletRequest request, long units) {
        Visit visit = visitOf(request);
        if (visit != null) {
            visit.settle(units);
        }
    }

    /** The request's visit, which from now on it keeps. */
    public Visit visit(ServletRequest request) {
        Visit visit = visitOf(request);
        if (visit == null) {
            visit = gate.newVisit();
            request.setAttribute(Visit.ATTRIBUTE, visit);
        }
        return visit;
    }

    public void filter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        filter(request, response, chain, Stage.ONLY);
    }

    /** Applies the stage's rules to a request that has just arrived, and follows it through later dispatches. */
    public void filter(ServletRequest plainRequest, ServletResponse plainResponse, FilterChain chain, Stage stage)
            throws IOException, ServletException {
        if (!(plainRequest instanceof HttpServletRequest request
                && plainResponse instanceof HttpServletResponse response)) {
            chain.doFilter(plainRequest, plainResponse);
            return;
        }
        DispatcherType type = request.getDispatcherType();
        if (type != DispatcherType.REQUEST) {
            proceed(request, response, chain, type, Exchange.of(request));
            return;
        }
        Visit visit = decide(request, response, stage);
        if (visit != null) {
            proceed(request, response, chain, type, Exchange.of(visit));
        }
    }

    /** Applies the targets, in whatever dispatch. */
    public void filter(
            HttpServletRequest request,
            HttpServletResponse response,
            FilterChain chain,
            List<Target> targets,
            Map<String, String> pathParameters)
            throws IOException, ServletException {
        if (admit(request, response, targets, pathParameters)) {
            proceed(request, response, chain, request.getDispatcherType(), Exchange.of(request));
        }
    }

    /**
     * Applies a handler's targets.
     *
     * @return false if the refusal has been sent
     */
    public boolean admit(
            HttpServletRequest request,
            HttpServletResponse response,
            List<Target> targets,
            Map<String, String> pathParameters)
            throws IOException {
        Visit visit = visit(request);
        Request view = new ServletView(request);
        Decision refusal = visit.decide(view, targets, pathParameters);
        if (refusal != null) {
            refuse(refusal, request, response);
            return false;
        }
        follow(request, response, view, visit);
        return true;
    }

    /**
     * Replaces whatever response the application had begun.
     *
     * @throws IllegalStateException if the response is committed
     */
    public void refuse(Decision refusal, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Visit visit = visit(request);
        Exchange exchange = Exchange.of(visit);
        if (exchange == null || !exchange.isCutOff()) {
            Refusals.write(
                    visit.refuse(refusal, new ServletView(request), exchange == null ? response::getHeaders : exchange),
                    response);
        }
    }

    private static @Nullable Visit visitOf(ServletRequest request) {
        return request.getAttribute(Visit.ATTRIBUTE) instanceof Visit visit ? visit : null;
    }

    /** Returns null if it has sent a refusal. A request that nothing counts, or can count later, is left untouched. */
    private @Nullable Visit decide(HttpServletRequest request, HttpServletResponse response, Stage stage)
            throws IOException {
        Visit known = visitOf(request);
        Visit visit = known != null ? known : gate.newVisit();
        ServletView view = new ServletView(request);
        Decision refusal = visit.decide(view, view.pathReadings(gate), stage);
        if (refusal == null && !visit.isCounted() && !gate.hasTargets()) {
            return visit;
        }
        if (known == null) {
            request.setAttribute(Visit.ATTRIBUTE, visit);
        }
        if (refusal != null) {
            refuse(refusal, request, response);
            return null;
        }
        follow(request, response, view, visit);
        return visit;
    }

    private static void follow(HttpServletRequest request, HttpServletResponse response, Request view, Visit visit) {
        if (visit.carrier() == null) {
            Exchange exchange = new Exchange(request, response, view, visit);
            visit.carriedBy(exchange);
            if (visit.isCounted()) {
                exchange.fieldsChanged();
            }
        }
    }

    private void proceed(
            HttpServletRequest request,
            HttpServletResponse response,
            FilterChain chain,
            DispatcherType type,
            @Nullable Exchange exchange)
            throws IOException, ServletException {
        if (exchange == null) {
            answeringRefusals(request, response, chain);
            return;
        }
        boolean outermost = exchange.enter(type);
        Throwable thrown = null;
        try {
            if (WatchedResponse.isIn(response, exchange)) {
                answeringRefusals(request, response, chain);
            } else {
                WatchedResponse watched = new WatchedResponse(response, exchange);
                answeringRefusals(new WatchedRequest(request, watched, exchange), watched, chain);
            }
        } catch (Throwable e) {
            // Whatever the application makes of a body that was cut off, the client has its answer.
            if (!exchange.isCutOff() || e instanceof Error) {
                thrown = e;
                throw e;
            }
        } finally {
            if (outermost) {
                exchange.leave(type, thrown);
            }
        }
    }

    private void answeringRefusals(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
        } catch (RuntimeException | ServletException | IOException thrown) {
            Decision refusal = Causes.refusalIn(thrown);
            if (refusal == null || response.isCommitted()) {
                throw thrown;
            }
            refuse(refusal, request, response);
        }
    }
}
