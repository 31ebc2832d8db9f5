package dev.weir.bench.http;

import dev.weir.bench.subject.Weir;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** The same two empty resource methods, with and without the annotation. */
public final class Resources {
    private Resources() {}

    @Path("/")
    public static final class Plain {
        @GET
        @Path("items")
        public Response items() {
            return Response.ok().build();
        }

        @POST
        @Path("forms/{formId}")
        public Response submit() {
            return Response.ok().build();
        }
    }

    @Path("/")
    public static final class Annotated {
        @GET
        @Path("items")
        @RateLimited(rule = Weir.RULE)
        public Response items() {
            return Response.ok().build();
        }

        @POST
        @Path("forms/{formId}")
        @RateLimited(form = "formId")
        public Response submit() {
            return Response.ok().build();
        }
    }
}
