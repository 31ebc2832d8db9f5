package dev.weir.sample.api;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Locale;
import java.util.Map;

/** The API's errors, in the shape of Weir's refusals, so that a page shows both alike. */
final class Errors {
    private Errors() {}

    static Response.ResponseBuilder of(Response.Status status, String message) {
        Map<String, String> error = Map.of("code", status.name().toLowerCase(Locale.ROOT), "message", message);
        return Response.status(status).type(MediaType.APPLICATION_JSON).entity(Map.of("ok", false, "error", error));
    }
}
