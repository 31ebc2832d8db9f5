package dev.weir.jaxrs.internal.server;

import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.SseEventSink;
import java.lang.reflect.Method;
import java.util.Arrays;

/** What the standard gives no way to learn, and each runtime tells in its own way. */
public interface RuntimeHooks {
    /** For a runtime that tells nothing more. */
    RuntimeHooks NONE = new RuntimeHooks() {};

    /** Whether the method's response does not depend on its return. */
    static boolean answersThroughAParameter(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .anyMatch(type -> type == AsyncResponse.class || type == SseEventSink.class);
    }

    /** Called just before the resource method. */
    default void invoking(Exchange exchange) {}

    /** Called just before the response is judged, to tell the exchange of an exception that it was mapped from. */
    default void answering(Exchange exchange) {}

    /** Has that run when the response, which has an entity, is complete. */
    default void whenWritten(ContainerResponseContext response, Runnable close) {
        if (response.getEntity() instanceof StreamingOutput stream) {
            StreamingOutput closing = out -> {
                try {
                    stream.write(out);
                } finally {
                    close.run();
                }
            };
            response.setEntity(closing);
        } else {
            close.run();
        }
    }
}
