package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Visit;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;

/** Follows a counted request into asynchronous mode, where the container would hand out the bare response. */
final class CountedRequest extends HttpServletRequestWrapper implements AsyncListener {
    private final QuotaResponse response;
    private final Visit visit;

    CountedRequest(HttpServletRequest request, QuotaResponse response, Visit visit) {
        super(request);
        this.response = response;
        this.visit = visit;
    }

    @Override
    public AsyncContext startAsync() {
        return startAsync(this, response);
    }

    @Override
    public AsyncContext startAsync(ServletRequest asyncRequest, ServletResponse asyncResponse) {
        AsyncContext context = super.startAsync(asyncRequest, asyncResponse);
        if (!response.isAsync()) {
            response.wentAsync();
            context.addListener(this);
        }
        return context;
    }

    @Override
    public void onComplete(AsyncEvent event) {
        visit.ended(new Ending(response.getStatus(), response.getContentType(), false, false, false));
        visit.close();
    }

    /** Listeners do not carry over into another round by themselves. */
    @Override
    public void onStartAsync(AsyncEvent event) {
        event.getAsyncContext().addListener(this);
    }

    @Override
    public void onTimeout(AsyncEvent event) {}

    @Override
    public void onError(AsyncEvent event) {}
}
