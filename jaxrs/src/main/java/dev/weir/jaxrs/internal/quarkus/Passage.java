package dev.weir.jaxrs.internal.quarkus;

import dev.weir.Decision;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Visit;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one request through Vert.x, and ends its visit once.
 *
 * <p>A response has one handler for its end and one for a lost connection, and Quarkus sets both as it pleases. So the
 * end is learnt from the router's lists of handlers, and an abandoned request is found by a timer.
 */
final class Passage implements Carrier {
    private static final String KEY = Passage.class.getName();
    private static final long WATCH_MILLIS = 100;

    private final RoutingContext context;
    private final VertxView view;
    private final Visit visit;
    private final Waiting waiting;
    private final FormLogin formLogin;
    private final Meter meter;
    private final AtomicBoolean watched = new AtomicBoolean();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Null unless failures were counted before authentication, so that it may prove a success. */
    private @Nullable Set<String> loginCookies;

    private boolean authenticated;
    private volatile long timer = -1;
    private volatile boolean working;
    private volatile @Nullable Ending ending;

    Passage(RoutingContext context, VertxView view, Visit visit, Waiting waiting, FormLogin formLogin) {
        this.context = context;
        this.view = view;
        this.visit = visit;
        this.waiting = waiting;
        this.formLogin = formLogin;
        this.meter = new Meter(visit);
        context.put(KEY, this).put(Visit.ATTRIBUTE, visit);
        context.addHeadersEndHandler(nothing -> sendingHead());
        visit.carriedBy(this);
    }

    static @Nullable Passage of(RoutingContext context) {
        return context.get(KEY);
    }

    @Override
    public VertxView request() {
        return view;
    }

    @Override
    public boolean followsResponse() {
        return true;
    }

    @Override
    public Collection<String> lines(String name) {
        return context.response().headers().getAll(name);
    }

    /** The fields are written when the head is sent. A refusal's own headers come after this. */
    @Override
    public void fieldsChanged() {
        if (visit.isRefused() && !context.response().headWritten()) {
            MultiMap headers = context.response().headers();
            List.copyOf(headers.names()).stream().filter(Reply::drops).forEach(headers::remove);
        }
    }

    Meter meter() {
        return meter;
    }

    /** False if it has come by before, as a rerouted request has. */
    boolean passesAuthentication() {
        boolean first = !authenticated;
        authenticated = true;
        return first;
    }

    /** Applies the stage's rules, and refuses the request or hands it on. */
    void decide(Stage stage) {
        await(
                () -> {
                    Decision refusal = visit.decide(view, view.readings(), stage);
                    return refusal == null ? null : visit.refuse(refusal, view, this);
                },
                reply -> {
                    if (reply != null) {
                        send(reply);
                        return;
                    }
                    if (stage == Stage.BEFORE_AUTHENTICATION && visit.countsFailures()) {
                        loginCookies = formLogin.cookies(context);
                    }
                    admitted();
                    context.next();
                });
    }

    void refuse(Decision refusal) {
        await(() -> visit.refuse(refusal, view, this), this::send);
    }

    boolean mustLeaveThread() {
        return waiting.mustLeaveThread();
    }

    /** Runs the work, on another thread if so asked, and goes on where it was called. */
    <T extends @Nullable Object> void await(
            boolean leaveThread, Callable<T> work, Consumer<T> then, Consumer<Throwable> failed) {
        waiting.await(peer(), leaveThread, work, then, failed);
    }

    void admitted() {
        if (visit.awaitsEnd()) {
            watch();
        }
    }

    /** Says whether a thread is in the handler. It keeps the request's places, also when the client has gone. */
    void working(boolean now) {
        working = now;
    }

    private <T extends @Nullable Object> void await(Callable<T> work, Consumer<T> then) {
        await(mustLeaveThread(), work, then, context::fail);
    }

    private void send(Reply reply) {
        HttpServerResponse response = context.response();
        if (response.headWritten() || response.closed()) {
            close();
            return;
        }
        fieldsChanged();
        reply.headers().forEach(header -> response.putHeader(header.name(), header.value()));
        response.setStatusCode(reply.status()).end(Buffer.buffer().appendBytes(reply.body()));
        if (meter.isOutgrown() && !view.mayHaveUnannouncedBody()) {
            context.request().connection().close();
        } else if (!context.request().isEnded()) {
            // Quarkus pauses each request, and the connection's next one comes after this one's body.
            context.request().resume();
        }
    }

    private void sendingHead() {
        if (!visit.isCounted()) {
            return;
        }
        HttpServerResponse response = context.response();
        visit.fields(response.getStatusCode(), this)
                .forEach(field -> response.headers().set(field.name(), field.value()));
        Ending known = visit.countsFailures() ? observe() : null;
        ending = known;
        if (isWhole(response)) {
            close();
            return;
        }
        watch();
        if (known != null) {
            waiting.end(peer(), () -> visit.ended(known));
        }
    }

    /** Whether the end goes out with the head. */
    private boolean isWhole(HttpServerResponse response) {
        return response.getStatusCode() == 204
                || String.valueOf(response.bytesWritten())
                        .equals(response.headers().get("Content-Length"));
    }

    /** Quarkus authenticates every request anew, so only credentials that the request brings can be a sign-in. */
    private Ending observe() {
        HttpServerResponse response = context.response();
        int status = response.getStatusCode();
        boolean challenges = response.headers().contains("WWW-Authenticate");
        boolean signedIn = loginCookies != null
                && status != 401
                && status != 403
                && ((view.header("Authorization") != null && view.principal() != null)
                        || !loginCookies.containsAll(formLogin.cookies(context)));
        return new Ending(
                status,
                response.headers().get("Content-Type"),
                context.failure() != null && !challenges,
                challenges,
                signedIn);
    }

    private void watch() {
        if (watched.compareAndSet(false, true)) {
            context.addBodyEndHandler(nothing -> close());
            timer = context.vertx().setPeriodic(WATCH_MILLIS, this::look);
        }
    }

    private void look(long timerId) {
        HttpServerResponse response = context.response();
        if (closed.get() || response.ended() || (response.closed() && (!working || context.failed()))) {
            context.vertx().cancelTimer(timerId);
            close();
        } else if (visit.measuresBody() && !working && !context.request().isEnded()) {
            long read = context.request().bytesRead();
            await(() -> meter.refusalAt(read), this::cutOff);
        }
    }

    private void cutOff(@Nullable Decision refusal) {
        if (refusal != null && !visit.isRefused() && !context.request().isEnded()) {
            refuse(refusal);
        }
    }

    private void close() {
        if (!closed.compareAndSet(false, true)) {
            return;
        }
        if (timer >= 0) {
            context.vertx().cancelTimer(timer);
        }
        if (!visit.awaitsEnd()) {
            visit.close();
            return;
        }
        // An upgrade to a WebSocket ends the response without a word to the router.
        Ending known = ending == null && context.response().ended() && visit.countsFailures() ? observe() : ending;
        long read = context.request().bytesRead();
        waiting.end(peer(), () -> {
            try {
                if (visit.measuresBody()) {
                    meter.refusalAt(read);
                }
                if (known != null) {
                    visit.ended(known);
                }
            } finally {
                visit.close();
            }
        });
    }

    private String peer() {
        return String.valueOf(view.socketPeer());
    }
}
