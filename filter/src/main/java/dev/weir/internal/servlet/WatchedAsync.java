package dev.weir.internal.servlet;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hands out the watched request and response where the container would hand out its own. */
@SuppressWarnings("ReferenceEquality") // Wrappers stand for the very objects that they wrap.
final class WatchedAsync implements AsyncContext {
    private final AsyncContext context;
    private final Exchange exchange;
    private WatchedRequest request;
    private boolean originalButForOurs;
    private @Nullable WatchedRequest other;

    WatchedAsync(AsyncContext context, Exchange exchange, WatchedRequest request) {
        this.context = context;
        this.exchange = exchange;
        this.request = request;
    }

    /** Begins a round. Undertow takes whatever the filter chain was last given, and so holds our wrappers. */
    WatchedAsync startedBy(WatchedRequest starter) {
        request = starter;
        originalButForOurs = context.getRequest() == starter
                && context.getResponse() == starter.response()
                && !(starter.getRequest() instanceof ServletRequestWrapper)
                && !(starter.response().getResponse() instanceof ServletResponseWrapper);
        return this;
    }

    boolean wraps(AsyncContext candidate) {
        return context == candidate;
    }

    @Override
    public ServletRequest getRequest() {
        return watched(context.getRequest());
    }

    @Override
    public ServletResponse getResponse() {
        return watched(context.getResponse());
    }

    @Override
    public boolean hasOriginalRequestAndResponse() {
        return originalButForOurs || context.hasOriginalRequestAndResponse();
    }

    @Override
    public void dispatch() {
        context.dispatch();
    }

    @Override
    public void dispatch(String path) {
        context.dispatch(path);
    }

    @Override
    public void dispatch(ServletContext target, String path) {
        context.dispatch(target, path);
    }

    @Override
    public void complete() {
        try {
            exchange.completing();
        } finally {
            context.complete();
        }
    }

    @Override
    public void start(Runnable task) {
        context.start(task);
    }

    @Override
    public void addListener(AsyncListener listener) {
        context.addListener(new Relay(listener));
    }

    @Override
    public void addListener(AsyncListener listener, ServletRequest supplied, ServletResponse suppliedResponse) {
        context.addListener(new Relay(listener), supplied, suppliedResponse);
    }

    @Override
    public <T extends AsyncListener> T createListener(Class<T> type) throws ServletException {
        return context.createListener(type);
    }

    @Override
    public void setTimeout(long millis) {
        context.setTimeout(millis);
    }

    @Override
    public long getTimeout() {
        return context.getTimeout();
    }

    /** After a forward, or under another filter's wrapper, the container holds another request than we wrapped. */
    private ServletRequest watched(ServletRequest held) {
        if (held == request.getRequest()) {
            return request;
        }
        if (!(held instanceof HttpServletRequest http) || !exchange.visit().measuresBody() || isWatched(held)) {
            return held;
        }
        if (other == null || other.getRequest() != held) {
            other = new WatchedRequest(http, request.response(), exchange);
        }
        return other;
    }

    private ServletResponse watched(ServletResponse held) {
        return held == request.response().getResponse() ? request.response() : held;
    }

    private static boolean isWatched(ServletRequest held) {
        return held instanceof WatchedRequest
                || (held instanceof ServletRequestWrapper wrapper && wrapper.isWrapperFor(WatchedRequest.class));
    }

    /** Applications look an event's context up among those that they keep, so it has to be the one they were given. */
    private final class Relay implements AsyncListener {
        private final AsyncListener listener;

        Relay(AsyncListener listener) {
            this.listener = listener;
        }

        @Override
        public void onComplete(AsyncEvent event) throws IOException {
            listener.onComplete(relayed(event, WatchedAsync.this));
        }

        @Override
        public void onTimeout(AsyncEvent event) throws IOException {
            listener.onTimeout(relayed(event, WatchedAsync.this));
        }

        @Override
        public void onError(AsyncEvent event) throws IOException {
            listener.onError(relayed(event, WatchedAsync.this));
        }

        @Override
        public void onStartAsync(AsyncEvent event) throws IOException {
            listener.onStartAsync(relayed(event, exchange.watch(event.getAsyncContext(), request)));
        }

        private AsyncEvent relayed(AsyncEvent event, AsyncContext watched) {
            return new AsyncEvent(
                    watched,
                    watched(event.getSuppliedRequest()),
                    watched(event.getSuppliedResponse()),
                    event.getThrowable());
        }
    }
}
