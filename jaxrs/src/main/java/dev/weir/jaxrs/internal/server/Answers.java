package dev.weir.jaxrs.internal.server;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Writes refusals and quota fields, after the application's response filters have had their say on CORS.
 *
 * <p>A resource or an exception mapper cannot reach the request's properties, so what they have to tell travels with
 * their response, in a header that is taken off here.
 */
public final class Answers implements ContainerResponseFilter {
    private static final String NOTE = "Weir-Note";
    private static final String FAILED = "failed";

    private final Host host;

    /** For a refusal that a resource throws. */
    public static final class Thrown implements ExceptionMapper<RateLimitException> {
        @Override
        public Response toResponse(RateLimitException refusal) {
            return refused(refusal.decision());
        }
    }

    Answers(Host host) {
        this.host = host;
    }

    public static Response.ResponseBuilder failed(Response.ResponseBuilder response) {
        return response.header(NOTE, FAILED);
    }

    static Response refused(Decision refusal) {
        return Response.status(Response.Status.TOO_MANY_REQUESTS)
                .header(NOTE, refusal)
                .build();
    }

    static Visit visit(ContainerRequestContext request, Gate gate) {
        if (request.getProperty(Visit.ATTRIBUTE) instanceof Visit visit) {
            return visit;
        }
        Visit visit = gate.newVisit();
        request.setProperty(Visit.ATTRIBUTE, visit);
        return visit;
    }

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        Object note = response.getHeaders().getFirst(NOTE);
        if (note != null) {
            response.getHeaders().remove(NOTE);
        }
        if (note instanceof Decision refusal) {
            refuse(refusal, request, response);
        } else if (request.getProperty(Visit.ATTRIBUTE) instanceof Visit visit && visit.isCounted()) {
            if (FAILED.equals(note)) {
                visit.markFailed();
            }
            if (visit.carrier() == null || !visit.carrier().followsResponse()) {
                writeFields(visit, response);
            }
            visit.ended(
                    new Ending(response.getStatus(), response.getHeaderString("Content-Type"), false, false, false));
        }
    }

    private void refuse(Decision refusal, ContainerRequestContext request, ContainerResponseContext response) {
        Visit visit = visit(request, host.gate());
        Reply reply = visit.refuse(refusal, host.view(request, visit), name -> lines(visit, response, name));
        response.setStatus(reply.status());
        response.setEntity(reply.body());
        write(reply.headers(), response);
    }

    private void writeFields(Visit visit, ContainerResponseContext response) {
        write(visit.fields(response.getStatus(), name -> lines(visit, response, name)), response);
    }

    private Collection<String> lines(Visit visit, ContainerResponseContext response, String name) {
        List<String> lines = new ArrayList<>(host.responseHeaders(visit, name));
        if (response.getHeaders().containsKey(name)) {
            lines.add(response.getHeaderString(name));
        }
        return lines;
    }

    private static void write(List<Header> headers, ContainerResponseContext response) {
        headers.forEach(header -> response.getHeaders().putSingle(header.name(), header.value()));
    }
}
