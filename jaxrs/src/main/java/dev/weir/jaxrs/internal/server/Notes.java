package dev.weir.jaxrs.internal.server;

import dev.weir.Decision;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a resource or an exception mapper tells through its response, since it cannot reach the request's properties.
 * The notes are taken off before the application's response filters see them.
 */
public final class Notes {
    /** The entity is the application's, so a mark has only the headers to travel in. */
    private static final String MARK = "Weir-Mark";

    /** An object, so that no text which the application relays can pass for one. */
    private record Mark(Consumer<Visit> effect) {}

    private record Refused(Decision decision) {}

    private Notes() {}

    public static Response.ResponseBuilder mark(Response.ResponseBuilder response, Consumer<Visit> effect) {
        return response.header(MARK, new Mark(effect));
    }

    public static Response refusal(Decision decision) {
        return Response.status(Response.Status.TOO_MANY_REQUESTS)
                .entity(new Refused(decision))
                .build();
    }

    public static void take(ContainerResponseContext response, Exchange exchange) {
        if (response.getEntity() instanceof Refused refused) {
            exchange.refused(refused.decision);
            response.setEntity(null);
        }
        List<Object> marks = response.getHeaders().get(MARK);
        if (marks != null) {
            response.getHeaders().remove(MARK);
            for (Object value : marks) {
                if (value instanceof Mark mark) {
                    exchange.tell(mark.effect);
                }
            }
        }
    }
}
