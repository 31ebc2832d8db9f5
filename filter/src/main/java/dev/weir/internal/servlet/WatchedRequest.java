package dev.weir.internal.servlet;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the exchange when the request goes asynchronous, and when its body is read. */
final class WatchedRequest extends HttpServletRequestWrapper {
    private final WatchedResponse response;
    private final Exchange exchange;

    WatchedRequest(HttpServletRequest request, WatchedResponse response, Exchange exchange) {
        super(request);
        this.response = response;
        this.exchange = exchange;
    }

    WatchedResponse response() {
        return response;
    }

    @Override
    public AsyncContext startAsync() {
        return started(super.startAsync());
    }

    /** The container gets what it would have got without Weir, since that settles where a dispatch goes. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public AsyncContext startAsync(ServletRequest asyncRequest, ServletResponse asyncResponse) {
        return started(super.startAsync(
                asyncRequest == this ? getRequest() : asyncRequest,
                asyncResponse == response ? response.getResponse() : asyncResponse));
    }

    @Override
    public @Nullable AsyncContext getAsyncContext() {
        AsyncContext context = super.getAsyncContext();
        return context == null ? null : exchange.watch(context, this);
    }

    /** A framework may take the stream before an annotation has said that the body is measured. */
    @Override
    public ServletInputStream getInputStream() throws IOException {
        return getContentLengthLong() < 0 ? exchange.body().stream(inner()) : super.getInputStream();
    }

    @Override
    public BufferedReader getReader() throws IOException {
        return exchange.visit().measuresBody() ? exchange.body().reader(inner()) : super.getReader();
    }

    @Override
    public @Nullable String getParameter(String name) {
        return parsed(super.getParameter(name));
    }

    @Override
    public String @Nullable [] getParameterValues(String name) {
        return parsed(super.getParameterValues(name));
    }

    @Override
    public Enumeration<String> getParameterNames() {
        return parsed(super.getParameterNames());
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        return parsed(super.getParameterMap());
    }

    @Override
    public Collection<Part> getParts() throws IOException, ServletException {
        return parsed(super.getParts());
    }

    @Override
    public @Nullable Part getPart(String name) throws IOException, ServletException {
        return parsed(super.getPart(name));
    }

    private <T extends @Nullable Object> T parsed(T result) {
        if (exchange.visit().measuresBody() || exchange.isCutOff()) {
            exchange.body().parsedBy(inner());
        }
        return result;
    }

    private AsyncContext started(AsyncContext context) {
        exchange.startedAsync(context);
        return exchange.watch(context, this).startedBy(this);
    }

    private HttpServletRequest inner() {
        return (HttpServletRequest) getRequest();
    }
}
