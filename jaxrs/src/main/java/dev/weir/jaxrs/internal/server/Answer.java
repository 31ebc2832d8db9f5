package dev.weir.jaxrs.internal.server;

import dev.weir.Decision;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Puts what a visit has to say into a response.
 *
 * @param outside the headers that the response has been given outside Jakarta REST
 */
record Answer(Visit visit, ContainerResponseContext response, ResponseHeaders outside) implements ResponseHeaders {
    void refuse(Decision refusal, Request request) {
        Reply reply = visit.refuse(refusal, request, this);
        Carrier carrier = visit.carrier();
        if (carrier != null) {
            carrier.fieldsChanged();
        }
        for (String name : List.copyOf(response.getHeaders().keySet())) {
            if (Reply.drops(name)) {
                response.getHeaders().remove(name);
            }
        }
        response.setStatus(reply.status());
        response.setEntity(reply.body());
        write(reply.headers());
        Exchange.close(visit);
    }

    /** Does for a request that passed what a carrier would. */
    void pass(Ending ending, ContainerRequestContext request, RuntimeHooks hooks) {
        if (visit.isCounted()) {
            write(visit.fields(response.getStatus(), this));
        }
        if (visit.awaitsEnd()) {
            visit.ended(ending);
            if (response.hasEntity() && !HttpMethod.HEAD.equals(request.getMethod())) {
                hooks.whenWritten(response, visit::close);
            } else {
                visit.close();
            }
        }
    }

    @Override
    public Collection<String> lines(String name) {
        List<String> lines = new ArrayList<>(outside.lines(name));
        if (response.getHeaders().containsKey(name)) {
            lines.add(response.getHeaderString(name));
        }
        return lines;
    }

    private void write(List<Header> headers) {
        headers.forEach(header -> response.getHeaders().putSingle(header.name(), header.value()));
    }
}
