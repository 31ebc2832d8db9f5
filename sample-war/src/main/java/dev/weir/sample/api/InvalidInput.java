package dev.weir.sample.api;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Weir words its objections to a form's settings for the form's owner, so they are passed on as they are. */
@Provider
public class InvalidInput implements ExceptionMapper<IllegalArgumentException> {
    @Override
    public Response toResponse(IllegalArgumentException e) {
        return Errors.of(Response.Status.BAD_REQUEST, String.valueOf(e.getMessage()))
                .build();
    }
}
