package dev.weir.internal.servlet;

import dev.weir.Decision;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Visit;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Follows one request through all its dispatches, and ends its visit once.
 *
 * <p>The end comes with the first of these: the outermost filter returns and nothing is to follow; the application
 * completes its asynchronous work; the container says that it is over. The first two come before the client can know.
 */
final class Exchange implements Carrier, AsyncListener {
    private static final VarHandle ENDED = endedHandle();

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final Request view;
    private final Visit visit;
    private final Fields fields;

    private @Nullable Evidence evidence;
    private @Nullable MeasuredBody body;
    private @Nullable WatchedAsync async;

    /** The thread that has a filter of ours on its stack. Only that thread changes it. */
    private @Nullable Thread dispatcher;

    private boolean clearedForRefusal;
    private boolean listening;
    private boolean suspended;
    private volatile boolean completing;
    private volatile boolean cutOff;

    private volatile boolean ended;

    Exchange(HttpServletRequest request, HttpServletResponse response, Request view, Visit visit) {
        this.request = request;
        this.response = response;
        this.view = view;
        this.visit = visit;
        this.fields = new Fields(response, visit);
    }

    static @Nullable Exchange of(ServletRequest request) {
        return request.getAttribute(Visit.ATTRIBUTE) instanceof Visit visit ? of(visit) : null;
    }

    static @Nullable Exchange of(Visit visit) {
        return visit.carrier() instanceof Exchange exchange ? exchange : null;
    }

    @Override
    public Request request() {
        return view;
    }

    @Override
    public boolean followsResponse() {
        return true;
    }

    @Override
    public Collection<String> lines(String name) {
        return fields.lines(name);
    }

    @Override
    public void fieldsChanged() {
        if (evidence == null && visit.countsFailures()) {
            evidence = new Evidence(request);
        }
        fields.write();
        if (visit.isRefused() && !clearedForRefusal) {
            clearedForRefusal = true;
            Refusals.dropForeignHeaders(response);
        }
    }

    Visit visit() {
        return visit;
    }

    Fields fields() {
        return fields;
    }

    MeasuredBody body() {
        if (body == null) {
            body = new MeasuredBody(this);
        }
        return body;
    }

    void sentError(int status) {
        if (evidence != null) {
            evidence.sentError(status);
        }
    }

    /** Begins a dispatch, unless the caller is within one. The one who gets true calls {@link #leave}. */
    boolean enter(DispatcherType type) {
        if (dispatcher != null) {
            return false;
        }
        dispatcher = Thread.currentThread();
        suspended = false;
        if (type == DispatcherType.ERROR) {
            fields.writeIfLost();
        }
        if (type != DispatcherType.REQUEST && evidence != null) {
            evidence.answered();
        }
        return true;
    }

    void leave(DispatcherType type, @Nullable Throwable thrown) {
        dispatcher = null;
        if (ended || (!visit.awaitsEnd() && !suspended)) {
            return;
        }
        if (thrown != null) {
            failed(thrown);
        } else if (!completing && (suspended || startedAsyncUnseen(type))) {
            return;
        }
        if (evidence != null) {
            evidence.observe(request, response);
            if (type != DispatcherType.ERROR
                    && evidence.mayMeetErrorPage()
                    && (listening || EndListener.endsLater(this, request))) {
                return;
            }
        }
        endAsObserved();
    }

    /** The application's view of a context. It is the same object for as long as the container's is. */
    WatchedAsync watch(AsyncContext context, WatchedRequest from) {
        if (async == null || !async.wraps(context)) {
            async = new WatchedAsync(context, this, from);
        }
        return async;
    }

    void startedAsync(AsyncContext context) {
        suspended = true;
        if (!listening) {
            listening = true;
            context.addListener(this);
        }
    }

    /**
     * The dispatch's own completion takes effect when it returns. Another thread's counts at once: Undertow then ends the
     * response under the dispatch, and what that still throws is no outcome.
     */
    void completing() {
        completing = true;
        if (!Thread.currentThread().equals(dispatcher)) {
            if (evidence != null) {
                evidence.answered();
                evidence.observe(request, response);
                if (evidence.mayMeetErrorPage()) {
                    return;
                }
            }
            endAsObserved();
        }
    }

    boolean isCompleting() {
        return completing;
    }

    /**
     * Whether the visit can end just before the response's last byte. Not so if the application may still mark a
     * failure, or read more of a measured body.
     */
    boolean endsWithResponse() {
        return visit.awaitsEnd() && evidence == null && !visit.measuresBody();
    }

    void responseEnding() {
        if (endsWithResponse()) {
            endAsObserved();
        }
    }

    /** Whether the client has had its refusal, so that whatever the application answers is dropped. */
    boolean isCutOff() {
        return cutOff;
    }

    /** Refuses at once, since the application may well catch the exception and blame the body. */
    void cutOff(Decision refusal) throws IOException {
        if (cutOff || response.isCommitted()) {
            return;
        }
        Reply reply = visit.refuse(refusal, view, this);
        cutOff = true;
        Refusals.write(reply, response);
        if (!view.mayHaveUnannouncedBody()) {
            response.setHeader("Connection", "close");
        }
        end();
        response.getOutputStream().close();
    }

    void endUnlessAsync() {
        if (!listening) {
            end();
        }
    }

    void end() {
        if (evidence != null && !ended) {
            evidence.answered();
            evidence.observe(request, response);
        }
        endAsObserved();
    }

    /** Touches neither request nor response. */
    void endAsObserved() {
        if (!ENDED.compareAndSet(this, false, true)) {
            return;
        }
        try {
            if (evidence != null) {
                visit.ended(evidence.ending());
            }
        } finally {
            visit.close();
        }
    }

    @Override
    public void onComplete(AsyncEvent event) {
        end();
    }

    /** Listeners do not carry over into another round by themselves. */
    @Override
    public void onStartAsync(AsyncEvent event) {
        suspended = true;
        event.getAsyncContext().addListener(this);
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        failed(null);
    }

    @Override
    public void onError(AsyncEvent event) {
        failed(event.getThrowable());
    }

    private void failed(@Nullable Throwable cause) {
        if (evidence != null) {
            evidence.failed(cause, response);
        }
    }

    /** Code that holds the container's own request, as an injected one is, goes past the wrapper. */
    private boolean startedAsyncUnseen(DispatcherType type) {
        if (type == DispatcherType.ERROR || !request.isAsyncStarted()) {
            return false;
        }
        startedAsync(request.getAsyncContext());
        return true;
    }

    private static VarHandle endedHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Exchange.class, "ended", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
