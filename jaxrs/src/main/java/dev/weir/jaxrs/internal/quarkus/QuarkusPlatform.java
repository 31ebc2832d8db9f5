package dev.weir.jaxrs.internal.quarkus;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Visit;
import dev.weir.jaxrs.internal.server.Exchange;
import dev.weir.jaxrs.internal.server.Platform;
import dev.weir.jaxrs.internal.server.RestView;
import dev.weir.jaxrs.internal.server.RuntimeHooks;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ClientProxy;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.core.Context;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.lang.reflect.Method;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What Quarkus's two Jakarta REST runtimes have in common. */
abstract class QuarkusPlatform extends Platform {
    private static final Resumption NEVER_HELD_UP = new Resumption(() -> {}, failure -> {
        throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    });

    /** How filters that were held up go on. */
    record Resumption(Runnable normally, Consumer<Throwable> failing) {}

    /** Holds up the filters of the response, or with none those of the request. */
    abstract Resumption suspend(ContainerRequestContext request, @Nullable ContainerResponseContext response);

    abstract Method resourceMethod(ContainerRequestContext request);

    /** Has the body measured before the resource method, which runs on an event loop, is called with it. */
    void measureOnLoop(ContainerRequestContext request, Passage passage) {}

    @Override
    protected RateLimiter limiter() {
        return ClientProxy.unwrap(Arc.container().select(RateLimiter.class).get());
    }

    @Override
    protected String contextPath() {
        return new QuarkusHost().contextPath();
    }

    @Override
    protected boolean leaves(Stage stage, ContainerRequestContext request) {
        return false;
    }

    @Override
    protected Request view(ContainerRequestContext request) {
        return RestView.over(
                new VertxView(
                        Arc.container().select(CurrentVertxRequest.class).get().getCurrent(), contextPath()),
                request);
    }

    /** RESTEasy is set up before the application's settings can be read. {@link BeanCheck} comes later. */
    @Override
    protected void found(Class<?> resource) {}

    @Override
    protected void await(
            ContainerRequestContext request,
            @Nullable ContainerResponseContext response,
            Runnable work,
            BooleanSupplier then) {
        Passage passage = passageOf(visitOf(request));
        if (passage == null) {
            super.await(request, response, work, then);
            return;
        }
        boolean leave = passage.mustLeaveThread();
        await(passage, leave, leave ? suspend(request, response) : NEVER_HELD_UP, work, then);
    }

    /** Where Quarkus authenticates only on demand, a limit that reads the principal is such a demand. */
    @Override
    protected void awaitWithUser(ContainerRequestContext request, Runnable work, BooleanSupplier then) {
        Passage passage = passageOf(visitOf(request));
        if (passage == null || !passage.request().isYetToAuthenticate()) {
            super.awaitWithUser(request, work, then);
            return;
        }
        Runnable withUser = () -> {
            passage.request().authenticate();
            work.run();
        };
        boolean leave = Context.isOnEventLoopThread();
        await(passage, leave, leave ? suspend(request, null) : NEVER_HELD_UP, withUser, then);
    }

    private static void await(
            Passage passage, boolean leaveThread, Resumption resumption, Runnable work, BooleanSupplier then) {
        passage.await(
                leaveThread,
                Executors.callable(work),
                nothing -> {
                    boolean goesOn;
                    try {
                        goesOn = then.getAsBoolean();
                    } catch (RuntimeException e) {
                        resumption.failing.accept(e);
                        return;
                    }
                    if (goesOn) {
                        resumption.normally.run();
                    }
                },
                resumption.failing);
    }

    @Override
    protected void admitted(Exchange exchange) {
        Visit visit = exchange.visit();
        Passage passage = passageOf(visit);
        if (passage == null) {
            super.admitted(exchange);
        } else if (visit.awaitsEnd()) {
            ContainerRequestContext request = exchange.request();
            boolean onLoop = Context.isOnEventLoopThread();
            passage.working(!onLoop && answersBeforeItReturns(resourceMethod(request)));
            passage.admitted();
            if (visit.measuresBody() && !onLoop) {
                request.setEntityStream(exchange.measured(
                        request.getEntityStream(), passage.meter().reader()));
            } else if (visit.measuresBody()) {
                measureOnLoop(request, passage);
            }
        }
    }

    @Override
    protected void answered(Visit visit) {
        Passage passage = passageOf(visit);
        if (passage != null) {
            passage.working(false);
        }
    }

    private static @Nullable Passage passageOf(@Nullable Visit visit) {
        return visit != null && visit.carrier() instanceof Passage passage ? passage : null;
    }

    private static boolean answersBeforeItReturns(Method method) {
        Class<?> result = method.getReturnType();
        return !CompletionStage.class.isAssignableFrom(result)
                && !Flow.Publisher.class.isAssignableFrom(result)
                && !result.getName().matches("io\\.smallrye\\.mutiny\\..*|org\\.reactivestreams\\..*")
                && !RuntimeHooks.answersThroughAParameter(method);
    }
}
