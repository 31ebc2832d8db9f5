package dev.weir.jaxrs.internal.quarkus;

import dev.weir.internal.adapter.Visit;
import dev.weir.jaxrs.internal.server.Exchange;
import dev.weir.jaxrs.internal.server.RuntimeHooks;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.handlers.FormBodyHandler;
import org.jboss.resteasy.reactive.server.handlers.InputHandler;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;
import org.jboss.resteasy.reactive.server.spi.ServerRestHandler;
import org.jspecify.annotations.Nullable;

/** {@code quarkus-rest}. Its filters run where the resource method will, which may be an event loop. */
final class ReactivePlatform extends QuarkusPlatform implements RuntimeHooks {
    static ResteasyReactiveRequestContext contextOf(ContainerRequestContext request) {
        return (ResteasyReactiveRequestContext)
                ((ResteasyReactiveContainerRequestContext) request).getServerRequestContext();
    }

    @Override
    public void answering(Exchange exchange) {
        Throwable thrown = contextOf(exchange.request()).getThrowable();
        if (thrown != null) {
            exchange.threw(thrown);
        }
    }

    @Override
    protected RuntimeHooks hooks() {
        return this;
    }

    @Override
    protected @Nullable Visit visitOf(ContainerRequestContext request) {
        return contextOf(request).unwrap(RoutingContext.class).get(Visit.ATTRIBUTE);
    }

    @Override
    Resumption suspend(ContainerRequestContext request, @Nullable ContainerResponseContext response) {
        ResteasyReactiveRequestContext context = contextOf(request);
        context.suspend();
        return new Resumption(context::resume, context::resume);
    }

    @Override
    Method resourceMethod(ContainerRequestContext request) {
        return contextOf(request).getResteasyReactiveResourceInfo().getMethod();
    }

    /** Quarkus skips the response filters when the client has gone. */
    @Override
    protected void admitted(Exchange exchange) {
        super.admitted(exchange);
        Visit visit = exchange.visit();
        if (visit.awaitsEnd()) {
            contextOf(exchange.request()).registerCompletionCallback(thrown -> answered(visit));
        }
    }

    /**
     * An entity stream would block there. Quarkus fetches the body in a step of its own, so the request takes a detour
     * that ends with that step and the measuring, and then returns to its chain.
     */
    @Override
    void measureOnLoop(ContainerRequestContext request, Passage passage) {
        ResteasyReactiveRequestContext context = contextOf(request);
        ServerRestHandler[] chain = context.getHandlers();
        int next = context.getPosition();
        IntStream.range(next, chain.length)
                .filter(step -> chain[step] instanceof InputHandler || chain[step] instanceof FormBodyHandler)
                .max()
                .ifPresent(fetching -> {
                    ServerRestHandler[] detour = Arrays.copyOfRange(chain, next, fetching + 2);
                    detour[detour.length - 1] = fetched -> {
                        fetched.restart(fetched.getTarget());
                        fetched.setPosition(fetching + 1);
                        measure(fetched, passage);
                    };
                    context.restart(detour, true);
                });
    }

    private static void measure(ResteasyReactiveRequestContext context, Passage passage) {
        long read = context.unwrap(RoutingContext.class).request().bytesRead();
        LongConsumer meter = passage.meter().reader();
        if (passage.mustLeaveThread()) {
            context.suspend();
            passage.await(
                    true, Executors.callable(() -> meter.accept(read)), within -> context.resume(), context::resume);
        } else {
            meter.accept(read);
        }
    }
}
